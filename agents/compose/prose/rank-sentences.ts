import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import { headingWords } from "../../read/section-type.js";
import type { Candidate } from "./candidates.js";
import { ITEMS, type Topic } from "./topic.js";

export interface Ranked {
  candidate: Candidate;
  score: number;
}

/** How many of a topic's likeliest sentences the cross-encoder reads. */
const SHORTLIST = 12;
const SHORT_TEXT = 80;
const LIKELY = 0.45;
const UNUSUAL_SECTION = -1.5;

function countFavoured({ favours }: Topic, text: string): number {
  const matches = favours ? [...text.matchAll(new RegExp(favours, "gi"))] : [];
  return new Set(matches.map(([words]) => words.toLowerCase())).size;
}

/** How well a sentence's wording answers a topic, or `undefined` if it does not. */
function wordingScore(topic: Topic, { statement, pattern, likelihoods, digression }: Candidate): number | undefined {
  if (digression && !topic.allows?.includes(digression)) return undefined;
  if (statement.section === "metadata" || (topic.mainText && statement.inAppendix) || topic.avoids?.test(pattern))
    return undefined;
  const likelihood = likelihoods.get(topic.field) ?? 0;
  const isCued = topic.needs.every((need) => need.test(pattern));
  const isPlaced = topic.answeredUnder?.test(headingWords(statement.headings.at(-1) ?? "")) ?? false;
  const isLikely =
    topic.open === true && (topic.sections[statement.section] ?? 0) >= 1 && likelihood >= LIKELY && ITEMS.test(pattern);
  if (!isCued && !isPlaced && !isLikely) return undefined;
  const favoured = Math.min(countFavoured(topic, pattern), 4) * 0.35;
  return (
    favoured +
    (topic.prefers?.test(pattern) ? 1 : 0) +
    (isCued ? 0 : -1) +
    (isPlaced ? 1 : 0) +
    (topic.open ? Math.max(-1.6, 0.5 * Math.log(likelihood) + 1) : 0)
  );
}

function shortlist(topic: Topic, candidates: Candidate[]): Ranked[] {
  return candidates
    .flatMap((candidate) => {
      const wording = wordingScore(topic, candidate);
      if (wording === undefined) return [];
      const { section, headings, inAppendix } = candidate.statement;
      const isExpected = headings.some((heading) => topic.headings?.test(heading));
      // Appendices are full of side studies, so only one that is headed by the topic counts as much as the paper.
      const place =
        (topic.sections[section] ?? UNUSUAL_SECTION) + (isExpected ? 0.8 : inAppendix && topic.headings ? -1.5 : 0);
      return [
        { candidate, score: candidate.merit + wording + place - (topic.ofModels ? 0 : candidate.aboutModels * 1.3) },
      ];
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
  // In a short README a cue is seldom a coincidence, as it often is in a long paper.
  const brevity = Math.max(0, 1 - candidates.length / SHORT_TEXT) * 1.5;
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
      .map(({ candidate, score }) => ({ candidate, score: score + brevity + relevanceBonus(logits?.[next++]) }))
      .sort((a, b) => b.score - a.score),
  );
}
