import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sequencer } from "../../adapters/models/sequencer.js";
import { createModels } from "../../services/runtime/models.js";
import { LOCAL_MODELS, MODELS } from "../support/models.js";
import { describeWith } from "../support/needs.js";
import { quietRun } from "../support/run.js";
import { scratchFolder } from "../support/scratch.js";

const tables = "The tide tables cover 40 harbours and were compiled by volunteers in 2019.";
/** Long enough for DeBERTa's logarithmic position buckets. */
const gauges = `${Array.from({ length: 50 }, (_, at) => `Harbour ${at} has a tide gauge.`).join(" ")} No gauge records salinity.`;

/** The logits are those of PyTorch and Transformers, in 32-bit floating point, on the publishers' weights. */
const CASES = [
  {
    premise: tables,
    hypothesis: "Volunteers compiled the tide tables.",
    relevance: 7.869,
    nli: [4.117, -0.808, -3.117],
  },
  {
    premise: tables,
    hypothesis: "The tide tables cover only three harbours.",
    relevance: 6.252,
    nli: [-3.376, -2.517, 5.836],
  },
  {
    premise: tables,
    hypothesis: "The tide tables are released under the MIT licence.",
    relevance: -2.197,
    nli: [-2.915, 4.808, -2.037],
  },
  { premise: gauges, hypothesis: "Some gauges record salinity.", relevance: -2.365, nli: [-1.661, -0.542, 2.3] },
];
const TOLERANCE = 0.25;

function open(settings = {}) {
  const models = createModels({
    ...LOCAL_MODELS,
    BENCHCARD_CACHE_DIR: scratchFolder(),
    BENCHCARD_MODEL_THREADS: "1",
    ...settings,
  });
  onTestFinished(() => models.close());
  return models;
}

const centred = (logits) => logits.map((logit) => logit - logits.reduce((sum, value) => sum + value) / logits.length);
const largestGap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

describeWith(MODELS, "the default models", () => {
  test.each(["native", "wasm"])("agree with PyTorch on the %s runtime", async (runtime) => {
    const models = open({ BENCHCARD_MODEL_RUNTIME: runtime });
    const relevance = await models.rerank(
      CASES.map(({ premise, hypothesis }) => ({ query: hypothesis, passage: premise })),
      quietRun(),
    );
    expect(
      largestGap(
        relevance,
        CASES.map((known) => known.relevance),
      ),
    ).toBeLessThan(TOLERANCE);

    const judged = await models.entail(CASES, quietRun());
    const logits = judged.flatMap(({ entails, neutral, contradicts }) =>
      centred([entails, neutral, contradicts].map(Math.log)),
    );
    expect(
      largestGap(
        logits,
        CASES.flatMap(({ nli }) => centred(nli)),
      ),
    ).toBeLessThan(TOLERANCE);

    const [query, near, far] = await models.embed(
      ["Who made the sea level charts?", tables, "Knead the dough."],
      quietRun(),
    );
    expect(dot(query, query)).toBeCloseTo(1);
    expect(dot(query, near)).toBeGreaterThan(dot(query, far) + 0.2);
  });

  test("give the same result whatever else is asked", async () => {
    const [alone, together] = [open(), open({ BENCHCARD_MODEL_THREADS: "2" })];
    expect((await together.entail(CASES, quietRun()))[1]).toEqual((await alone.entail([CASES[1]], quietRun()))[0]);
    expect((await together.embed([gauges, tables], quietRun()))[1]).toEqual(
      (await alone.embed([tables], quietRun()))[0],
    );
  });

  test("split text as the Python tokenizer does", async () => {
    const sequencer = await Sequencer.read(join(LOCAL_MODELS.BENCHCARD_MODEL_DIR, open().names.nli), 512);
    const ids = (text) => sequencer.join(sequencer.tokenize(text)).input_ids.join(" ");
    expect(ids("Naïve ﬁne-tuning reaches 85.6% (±0.4) on 70k items.")).toBe(
      "1 1149 52153 415 1399 271 42127 7199 5742 260 765 440 287 67128 260 554 285 277 2284 1165 1136 260 2",
    );
    expect(ids("  two\tlines\nand  spaces ")).toBe("1 375 1728 263 3654 2");
    expect(ids("潮汐 🌊 x² “quoted” – ½")).toBe("1 507 124965 3 507 125497 1204 445 317 68280 318 377 14624 2");
  });
});
