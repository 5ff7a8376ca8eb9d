import { expect, onTestFinished, test } from "vitest";
import { reviseCard } from "../../agents/revise/revise-card.js";
import { createLlm } from "../../services/runtime/llm.js";
import { startLlmServer } from "../support/llm-server.js";
import { openModels, PAPER, validate } from "./tides.js";

const models = openModels();
const FIELD = "data.annotation";
const PARAPHRASE = "The answers were written by former pilots.";
const QUOTE = "Three retired pilots wrote the answers";

const rulings = (input, verdict, quote) => ({ rulings: input.claims.map(({ id }) => ({ id, quote, verdict })) });

/** Scripted replies by purpose. By default they change nothing. */
async function scripted(script = {}, options = {}) {
  const replies = {
    split_claims: () => ({ json: { sentences: [] } }),
    grade_passages: () => ({ json: { claims: [] } }),
    judge_claims: (input) => ({ json: rulings(input, "unsupported", null) }),
    rewrite_statements: () => ({ json: { statements: [] } }),
    ...script,
  };
  const server = await startLlmServer(({ purpose, input }) => replies[purpose](input), options);
  onTestFinished(() => server.close());
  const sent = (purpose) => server.requests.filter((request) => request.purpose === purpose).map(({ input }) => input);
  return { server, sent, reasoners: { models, llm: createLlm(server.env), judge: "unsure" } };
}

test("a ruling counts when its quote is in the source, and shows no probability that was not measured", async () => {
  const { reasoners } = await scripted({ judge_claims: (input) => ({ json: rulings(input, "supported", QUOTE) }) });
  const [claim] = (await validate({ [FIELD]: PARAPHRASE }, reasoners)).claims;
  expect(claim).toMatchObject({ verdict: "supported", evidence: [{ method: "llm", probability: undefined }] });
  expect(claim.evidence[0].quote).toContain(QUOTE);
});

test("log-probabilities give the score", async () => {
  const judge_claims = (input) => {
    const json = rulings(input, "supported", QUOTE);
    const tokens = JSON.stringify(json)
      .split(/(supp)/)
      .map((token) => ({ token, logprob: token === "supp" ? Math.log(0.7) : 0 }));
    return { json, tokens };
  };
  const [claim] = (await validate({ [FIELD]: PARAPHRASE }, (await scripted({ judge_claims })).reasoners)).claims;
  expect(claim.evidence[0].probability).toBe(0.7);
  expect(claim.score).toBeCloseTo(0.7, 2);
});

test.each([
  ["an invented quote", (input) => ({ json: rulings(input, "supported", "Former pilots wrote every answer") })],
  ["prose in place of JSON", () => ({ content: "All of these look right to me." })],
])("%s leaves the claim unverified, with a warning", async (_, judge_claims) => {
  const { claims, job } = await validate({ [FIELD]: PARAPHRASE }, (await scripted({ judge_claims })).reasoners);
  expect(claims[0]).toMatchObject({ verdict: "unverified", score: null });
  expect(job.warnings.some(({ code }) => code.startsWith("llm_"))).toBe(true);
});

test("a quote goes to the judge only when all claims are to be judged", async () => {
  const { reasoners, sent } = await scripted();
  expect((await validate({ [FIELD]: `${QUOTE}.` }, reasoners)).claims[0].verdict).toBe("supported");
  expect(sent("judge_claims")).toEqual([]);
  expect((await validate({ [FIELD]: `${QUOTE}.` }, { ...reasoners, judge: "all" })).claims[0].verdict).toBe(
    "unsupported",
  );
});

test("the passage that the grader picks is the first that the judge sees", async () => {
  const { reasoners, sent } = await scripted({
    grade_passages: () => ({ json: { claims: [{ id: 0, useful: [5, 99] }] } }),
  });
  await validate({ [FIELD]: PARAPHRASE }, reasoners);
  expect(sent("judge_claims")[0].claims[0].passages[0]).toContain(sent("grade_passages")[0].claims[0].passages[5]);
});

test.each([
  [2, ["Former pilots wrote the answers in Lisbon.", "They earned 30 euros for an hour of this work."]],
  [1, ["Former pilots wrote the answers.", "They earned 30 euros for an hour of this work."]],
  [1, ["Former pilots wrote the answers in Lisbon.", "They earned 45 euros for an hour of this work."]],
])("a split is taken only if it keeps every detail: %d claims from %j", async (count, parts) => {
  const statement = "Former pilots wrote the answers in Lisbon and earned 30 euros for an hour of this work.";
  const { reasoners } = await scripted({ split_claims: () => ({ json: { sentences: [{ id: 0, claims: parts }] } }) });
  const { claims } = await validate({ [FIELD]: statement }, reasoners);
  expect(claims.map((claim) => claim.statement)).toEqual(new Array(count).fill(statement));
});

test.each([
  [`${QUOTE}.`, `${QUOTE}.`],
  ["Nine dolphins wrote the answers.", null],
])("the rewrite “%s” goes on the card only if the local checks support it", async (rewritten, value) => {
  const { reasoners } = await scripted({
    rewrite_statements: () => ({ json: { statements: [{ id: 0, rewritten }] } }),
  });
  const { input, job } = await validate({ [FIELD]: "Students wrote the answers." }, reasoners);
  expect((await reviseCard(input, reasoners, job.run)).card.data.annotation).toBe(value);
});

const ports = Array.from({ length: 60 }, (_, at) => at + 101);
const longPaper = `${PAPER}\n## Ports\n\n${ports.map((port) => `At port ${port}, the harbour office measured the height of the water twice a day and sent the readings to the pilots, who compared them with the printed tables.`).join("\n\n")}`;
const sixtyClaims = ports
  .map(
    (port) => `Staff of port ${port} took daily readings of the water and posted them to former pilots for comparison.`,
  )
  .join(" ");

test("a card of 60 claims, all judged and all rewritten, takes at most 9 calls and 28,000 tokens", async () => {
  const { reasoners, server, sent } = await scripted();
  const { input, claims, job } = await validate(
    { [FIELD]: sixtyClaims },
    { ...reasoners, judge: "all" },
    { paper: longPaper },
  );
  await reviseCard(input, reasoners, job.run);
  expect(claims).toHaveLength(60);
  expect(sent("judge_claims").flatMap(({ claims }) => claims)).toHaveLength(60);
  expect(server.requests.length).toBeLessThanOrEqual(9);
  expect(server.inputTokens()).toBeLessThanOrEqual(28_000);
}, 60_000);

test("batches shrink to fit a short context", async () => {
  const { reasoners } = await scripted({}, { context: 2048 });
  const { claims } = await validate({ [FIELD]: sixtyClaims }, reasoners, { paper: longPaper });
  expect(claims.filter(({ verdict }) => verdict === "unverified")).toEqual([]);
}, 60_000);
