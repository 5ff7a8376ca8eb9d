import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import { headingWords } from "../../read/section-type.js";
import type { Candidate } from "./candidates.js";
import type { Topic } from "./topic.js";

export interface Ranked {
  candidate: Candidate;
  score: number;
}

/** How many of a topic's likeliest sentences the cross-encoder reads. */
const SHORTLIST = 12;
const UNUSUAL_SECTION = -1.5;

function countFavoured({ favours }: Topic, text: string): number {
  const matches = favours ? [...text.matchAll(new RegExp(favours, "gi"))] : [];
  return new Set(matches.map(([words]) => words.toLowerCase())).size;
}

function answers(topic: Topic, { statement, pattern, aboutModels }: Candidate): boolean {
  if (statement.section === "metadata" || (aboutModels && !topic.ofModels) || topic.avoids?.test(pattern)) return false;
  return (
    topic.answeredUnder?.test(headingWords(statement.headings.at(-1) ?? "")) ||
    topic.needs.every((need) => need.test(pattern))
  );
}

function shortlist(topic: Topic, candidates: Candidate[]): Ranked[] {
  return candidates
    .filter((candidate) => answers(topic, candidate))
    .map((candidate) => {
      const { section, headings } = candidate.statement;
      const underHeading = headings.some((heading) => topic.headings?.test(heading));
      const favoured = Math.min(countFavoured(topic, candidate.pattern), 4) * 0.4;
      return {
        candidate,
        score: candidate.merit + (topic.sections[section] ?? UNUSUAL_SECTION) + (underHeading ? 0.8 : 0) + favoured,
      };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST);
}

/** The cross-encoder's logits run from about -11 to 10, and few sentences that answer score below -6. */
function relevanceBonus(logit: number | undefined): number {
  return logit === undefined ? 0 : Math.max(-1, Math.min(1.2, (logit + 5) * 0.14));
}

/** For each topic, the sentences that could answer it, best first: by their wording and place, then by relevance. */
export async function rankSentences(
  topics: readonly Topic[],
  candidates: Candidate[],
  name: string,
  models: Models,
  run: Run,
): Promise<Ranked[][]> {
  const shortlists = topics.map((topic) => shortlist(topic, candidates));
  const pairs = topics.flatMap(({ question }, at) =>
    (shortlists[at] ?? []).map(({ candidate }) => ({
      query: question.replace("NAME", () => name),
      passage: candidate.text,
    })),
  );
  const logits = pairs.length > 0 ? await models.rerank(pairs, run) : [];
  let next = 0;
  return shortlists.map((ranked) =>
    ranked
      .map(({ candidate, score }) => ({ candidate, score: score + relevanceBonus(logits?.[next++]) }))
      .sort((a, b) => b.score - a.score),
  );
}
