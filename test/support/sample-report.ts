import { emptyCard, withField } from "../../core/card/card.js";

const TEXT = `## 2 Data

Tidepool is a benchmark of tide tables. It has 900 questions. It is released under the MIT licence.

Table 1: Accuracy on the test split.

| System | Accuracy |
| --- | --- |
| Guess | 25.0 |
| Large | 61.5 |
`;
const HUB_TEXT = "Tidepool has 880 examples.\n";

export const sampleSources = [
  { id: "paper", text: TEXT },
  { id: "hub", text: HUB_TEXT },
];

export function evidence(quote, relation = "entails", source = "paper") {
  const start = sampleSources.find(({ id }) => id === source).text.indexOf(quote);
  const place = source === "paper" ? { page: 2, section: "2 Data" } : {};
  return { source, start, end: start + quote.length, quote, relation, ...place };
}

export function claim(field, statement, more = {}) {
  return {
    id: `${field}:${statement}`,
    field,
    text: statement,
    statement,
    verdict: "supported",
    score: 1,
    evidence: [],
    ...more,
  };
}

/** The report of an invented benchmark, all of it supported. `fields` and `claims` are added, the rest replaces. */
export function sampleReport({ fields = {}, claims = [], ...rest } = {}) {
  const backed = [
    ["benchmark_details.name", "Tidepool", "Tidepool is a benchmark of tide tables."],
    [
      "benchmark_details.overview",
      "Tidepool is a benchmark of tide tables.",
      "Tidepool is a benchmark of tide tables.",
    ],
    ["data.size", "It has 900 questions.", "It has 900 questions."],
    ["methodology.baseline_results", "Large scores 61.5.", "| Large | 61.5 |"],
    [
      "ethical_and_legal_considerations.data_licensing",
      "The data is released under MIT.",
      "It is released under the MIT licence.",
    ],
  ];
  const source = (id, uri, revision) => ({
    id,
    kind: id,
    title: `Tidepool's ${id}`,
    uri,
    revision,
    sha256: "0",
    file: `sources/${id}.md`,
  });
  return {
    format: "benchcard/1",
    id: "tidepool",
    card: [...backed, ...Object.entries(fields)].reduce(
      (card, [path, value]) => withField(card, path, value),
      emptyCard(),
    ),
    claims: [...backed.map(([path, value, quote]) => claim(path, value, { evidence: [evidence(quote)] })), ...claims],
    risks: [],
    sources: [
      { ...source("paper", "https://example.org/tidepool.pdf", "v2"), reason: "Its title names the benchmark." },
      source("hub", "https://example.org/datasets/tidepool", "a".repeat(40)),
    ],
    findings: [],
    warnings: [],
    models: { nli: "example/nli" },
    usage: { llm_calls: 0, input_tokens: 0, output_tokens: 0, seconds: 1 },
    ...rest,
  };
}
