import fc from "fast-check";
import { expect, test } from "vitest";
import { json } from "../../adapters/store/database.js";
import { emptyCard, withField } from "../../core/card/card.js";
import { applyRulings } from "../../core/review/apply-rulings.js";
import { acceptance, removal } from "../../core/review/make-ruling.js";
import { openItems, rankOf } from "../../core/review/open-items.js";
import { withoutStatement } from "../../core/review/statements.js";
import { readPush } from "../../core/service/source-events.js";
import { storable } from "../../core/text/clean.js";

const FIELD = "data.source";
const [FIRST, SECOND] = ["Pilots wrote the questions.", "Sailors checked them."];
const ANA = { author: "Ana", reason: null, created_at: "2026-01-01T00:00:00.000Z" };
const sources = [{ id: "hub", text: "Sailors checked every one. Nobody else took part.", pages: [] }];
const quote = (words, relation) => ({ source: "hub", start: 0, end: words.length, quote: words, relation });

/** A report of two sentences. Each is unsupported unless `judged` says otherwise. */
function report(judged = {}, prefix = "c") {
  const claims = [FIRST, SECOND].map((text, at) => ({
    id: prefix + at,
    field: FIELD,
    text,
    verdict: "unsupported",
    evidence: [],
    ...judged[text],
  }));
  const findings = claims
    .filter(({ verdict }) => verdict !== "supported")
    .map(({ id, verdict, text }) => ({
      kind: verdict,
      field: FIELD,
      claim: id,
      message: id,
      proposal: text === FIRST ? SECOND : FIRST,
    }));
  return { card: withField(emptyCard(), FIELD, `${FIRST} ${SECOND}`), claims, findings };
}

const ruled = (base, ...rulings) => applyRulings(base, rulings, [], sources);
const itemsOf = (base, ...rulings) =>
  openItems(ruled(base, ...rulings)).map(({ content, ...item }) => ({ ...item, ...content }));

test("an acceptance holds under new claim ids, until a passage speaks against the claim", () => {
  const accepted = acceptance(itemsOf(report())[0], [], sources, ANA);
  expect(ruled(report({}, "new"), accepted).report.claims).toMatchObject([
    { verdict: "supported", reviewer: "Ana" },
    { verdict: "unsupported" },
  ]);
  const opposed = report({
    [FIRST]: { verdict: "contradicted", evidence: [quote("Nobody else took part.", "contradicts")] },
  });
  expect(itemsOf(opposed, accepted)[0]).toMatchObject({ kind: "contradicted", reopened: { author: "Ana" } });
});

test("another item's proposal does not bring back a removed statement", () => {
  const removed = removal(itemsOf(report())[1], report(), ANA);
  expect(itemsOf(report(), removed)).toMatchObject([{ value: FIRST, proposal: { value: null } }]);
});

test("a removed statement that the sources come to back stays off the card, and is offered again", () => {
  const removed = removal(itemsOf(report())[1], report(), ANA);
  const backed = report({
    [SECOND]: { verdict: "supported", evidence: [quote("Sailors checked every one.", "entails")] },
  });
  expect(ruled(backed, removed).report.card.data.source).toBe(FIRST);
  const offer = itemsOf(backed, removed).at(-1);
  expect(offer).toMatchObject({
    withheld: SECOND,
    reopened: { action: "remove" },
    proposal: { value: `${FIRST} ${SECOND}` },
  });
  expect(itemsOf(backed, removed, acceptance(offer, [], sources, ANA))).toHaveLength(1);
});

test("removing a sentence leaves a longer one that ends in the same words", () => {
  expect(withoutStatement("They call it Open Data. Open Data.", "Open Data.")).toBe("They call it Open Data.");
});

test("a doubtful licence comes first, and what is already withheld comes late", () => {
  const findings = [
    { kind: "conflict", field: "ethical_and_legal_considerations.data_licensing" },
    { kind: "contradicted", field: FIELD },
    { kind: "unsupported", field: FIELD },
    { kind: "contradicted", field: FIELD, withheld: FIRST },
    { kind: "missing", field: "ethical_and_legal_considerations.data_licensing" },
  ];
  expect(findings.toReversed().sort((a, b) => rankOf(a) - rankOf(b))).toEqual(findings);
});

test("a forced, empty or capped push may have changed any file", () => {
  const commit = { modified: ["a.md"] };
  const push = (more) =>
    readPush({ ref: "refs/heads/main", repository: { full_name: "a/b" }, commits: [commit], ...more });
  expect(push({}).paths).toEqual(["a.md"]);
  for (const more of [{ forced: true }, { commits: [] }, { commits: Array(2048).fill(commit) }]) {
    expect(push(more)).toEqual({ service: "github", repo: "a/b" });
  }
  expect(push({ ref: "refs/tags/main" })).toBeUndefined();
});

test("JSON for the store differs from its value only in characters that Postgres refuses", () => {
  const piece = fc.constantFrom("\\", "\0", "u0000", "ud800", "\ud83d", "\ude00", '"', "a");
  const property = fc.property(fc.string({ unit: piece }), (text) => JSON.parse(json(text)) === storable(text));
  fc.assert(property, { seed: 3, numRuns: 2000 });
});
