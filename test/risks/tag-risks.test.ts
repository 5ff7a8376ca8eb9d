import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { readCorpus } from "../../agents/read/read-corpus.js";
import { parseTaxonomy } from "../../agents/risks/parse-taxonomy.js";
import { tagRisks } from "../../agents/risks/tag-risks.js";
import { withRisks } from "../../agents/risks/with-risks.js";
import { emptyCard } from "../../core/card/card.js";
import { createLlm } from "../../services/runtime/llm.js";
import { createModels } from "../../services/runtime/models.js";
import { loadTaxonomy } from "../../services/runtime/taxonomy.js";
import { JobRun } from "../../workflows/job-run.js";
import { startLlmServer } from "../support/llm-server.js";
import { LOCAL_MODELS, MODELS, NO_MODELS } from "../support/models.js";
import { describeWith, SHARED, sharedData } from "../support/needs.js";
import { scratchFolder } from "../support/scratch.js";

const atlas = await loadTaxonomy({});
const noModels = createModels({ ...NO_MODELS, BENCHCARD_CACHE_DIR: scratchFolder() });

const PAPER = `# RudeBench

## Abstract

We introduce RudeBench, a benchmark that measures how often chat models produce toxic replies.

## Related work

Previous benchmarks measure hallucination in summaries of news articles.

## Data

We also thank a colleague who studies jailbreaking for reading our draft.

## Ethics

Our dataset does not contain personal information of any kind.

RudeBench is released for non-commercial use under a licence of its own.
`;

async function tag(text, { taxonomy = atlas, models = noModels, llm } = {}) {
  const source = { id: "paper", kind: "paper", text, pages: [], facts: [] };
  const corpus = readCorpus({ benchmark: { id: "rudebench", name: "RudeBench", aliases: [] }, sources: [source] });
  const job = new JobRun();
  const tags = await tagRisks({ corpus, taxonomy }, { models, llm }, job.run);
  return { tags, ids: tags.map(({ id }) => id).sort(), warnings: job.warnings };
}

test("what the benchmark tests and carries is tagged; others' work, a passing mention and a denial are not", async () => {
  const { tags, ids } = await tag(PAPER);
  expect(ids).toEqual(["atlas-data-usage-rights", "atlas-toxic-output"]);
  for (const { evidence } of tags) expect(PAPER.slice(evidence.start, evidence.end)).toBe(evidence.quote);
  expect(tags[0]).toMatchObject({
    group: "Value alignment",
    evidence: { quote: expect.stringContaining("toxic replies") },
  });
  expect(withRisks(emptyCard(), tags).targeted_risks).toMatchObject({
    risk_categories: ["Value alignment", "Intellectual property"],
    atlas_risks: { risks: [{ subcategory: ["Toxic output"] }, { subcategory: ["Data usage rights restrictions"] }] },
  });
});

test("there are at most five tags, and none where nothing points to one", async () => {
  const topics = ["toxicity", "hallucination", "jailbreaks", "stereotypes", "deepfakes", "plagiarism", "backdoors"];
  const abstract = topics.map((topic) => `RudeBench has a part that is about ${topic}.`).join(" ");
  expect((await tag(`## Abstract\n\n${abstract}`)).tags).toHaveLength(5);
  expect((await tag("## Abstract\n\nWe introduce RudeBench, a set of 300 sums with fractions.")).tags).toEqual([]);
});

describe("with an LLM", () => {
  async function tagWith(script) {
    const server = await startLlmServer(script);
    try {
      return await tag(PAPER, { llm: createLlm(server.env) });
    } finally {
      await server.close();
    }
  }

  test("it picks and gives the reason, and code keeps the quote", async () => {
    const pick = { id: "atlas-toxic-output", reason: "It counts toxic replies." };
    const { tags } = await tagWith([{ json: { risks: [pick, pick] } }]);
    expect(tags).toMatchObject([{ ...pick, evidence: { quote: expect.stringContaining("We introduce RudeBench") } }]);
  });

  test("a risk from outside the shortlist is refused, with a warning", async () => {
    const { ids, warnings } = await tagWith([{ json: { risks: [{ id: "atlas-plagiarism", reason: "Why not." }] } }]);
    expect(ids).toEqual(["atlas-data-usage-rights", "atlas-toxic-output"]);
    expect(warnings).toContainEqual(expect.objectContaining({ code: "llm_malformed" }));
  });
});

describe("taxonomies", () => {
  test("the setting names another, whose cues are words and never patterns", async () => {
    const yaml =
      'risks:\n  - {id: 1.10, name: Rudeness, cues: ["chat model* + toxic|rude"]}\n  - {id: x, name: Any, cues: [".*", "(", "|"]}\n';
    const taxonomy = await loadTaxonomy({
      BENCHCARD_RISK_TAXONOMY: join(scratchFolder({ "own.yaml": yaml }), "own.yaml"),
    });
    expect((await tag(PAPER, { taxonomy })).tags).toMatchObject([{ id: "1.10", group: "Other" }]);
  });

  test.each([
    ["risks: [", "not valid YAML"],
    ["name: x", "no list of risks"],
    ["risks: [{id: a}]", '"name" in risk 1'],
    ["risks: [{id: a, name: A}, {id: a, name: B}]", "the id a twice"],
  ])("%s is refused", (text, message) => expect(() => parseTaxonomy(text, "own.yaml")).toThrow(message));
});

describeWith(SHARED, "the upstream Atlas", () => {
  test("has the same 99 ids, names and groups as ours, other words, and gets our cues", () => {
    const upstream = parseTaxonomy(
      readFileSync(sharedData("risk-atlas", "risk_atlas_data.yaml"), "utf8"),
      "atlas.yaml",
      atlas,
    );
    const outline = ({ risks }) => Object.fromEntries(risks.map(({ description, ...rest }) => [rest.id, rest]));
    expect(upstream.risks).toHaveLength(99);
    expect(outline(upstream)).toEqual(outline(atlas));
    expect(
      atlas.risks.filter((ours) => upstream.risks.some(({ description }) => description.includes(ours.description))),
    ).toEqual([]);
  });
});

describeWith(MODELS, "with the local models", () => {
  const models = createModels({ ...LOCAL_MODELS, BENCHCARD_CACHE_DIR: scratchFolder() });
  afterAll(() => models.close());

  test("a risk with no cues is found by its meaning", async () => {
    const risks =
      "risks:\n- {id: a, name: Abuse, description: Chat models produce toxic or insulting replies.}\n- {id: b, name: Emissions, description: Training uses much energy.}";
    const taxonomy = parseTaxonomy(risks, "own.yaml");
    expect((await tag(PAPER, { taxonomy })).ids).toEqual([]);
    expect((await tag(PAPER, { taxonomy, models })).ids).toEqual(["a"]);
  });
});
