import { figuresOf } from "../exact/figures.js";
import type { Lexicon } from "../lexicon.js";
import { bearsOut, claimedNumbers } from "../same-number.js";
import { NEGATION } from "../wording.js";
import { isPhrase } from "../atom.js";
import { shareMet, weightOf, type Need } from "./needs.js";
import type { Hearing } from "./read-premises.js";

const logit = (p: number): number => Math.log((p + 0.002) / (1.002 - p));
const UNIVERSAL = /\b(?:all|every|always|only|entirely|exclusively|solely|exactly)\b/i;

export function signalsOf(
  { atom, witnesses, needs, bindings, readings, clauses }: Hearing,
  lexicon: Lexicon,
): Record<string, number> {
  const read = [...new Set([...readings, ...clauses].flatMap(({ entries }) => entries))];
  const near = [...read, ...witnesses.slice(0, 6).map(({ entry }) => entry)];
  const entails = Math.max(0, ...readings.map((r) => r.entails));
  const best = readings.find((r) => r.entails === entails);
  const summed = claimedNumbers(atom.text)
    .filter((n) => figuresOf(lexicon).some(({ value }) => bearsOut(value, n)))
    .map(({ written }) => written);
  const bound = bindings.filter(({ state }) => state === "holds").map(({ number }) => number.written);
  const absent = needs.filter(
    (need) => !summed.includes(need.written) && !lexicon.entries.some((entry) => need.isIn(entry)),
  );
  const stray = needs.filter(
    (need) => !absent.includes(need) && !bound.includes(need.written) && !near.some((entry) => need.isIn(entry)),
  );
  const of = (list: Need[], kind: string): Need[] => list.filter((need) => need.kind === kind);
  const total = weightOf(needs) || 1;
  const text = best?.text ?? "";
  return {
    entails: logit(entails),
    first: logit(readings[0]?.entails ?? 0),
    meanEntails: readings.reduce((s, r) => s + logit(r.entails), 0) / (readings.length || 1),
    contradicts: logit(Math.max(0, ...readings.map((r) => r.contradicts))),
    contraFirst: logit(readings[0]?.contradicts ?? 0),
    contraMean: readings.reduce((s, r) => s + logit(r.contradicts), 0) / (readings.length || 1),
    contraBest: logit(best?.contradicts ?? 0),
    clauseMin: logit(clauses.length ? Math.min(...clauses.map((r) => r.entails)) : entails),
    clauseMean: clauses.length ? clauses.reduce((s, r) => s + logit(r.entails), 0) / clauses.length : logit(entails),
    either: logit(Math.max(entails, clauses.length ? Math.min(...clauses.map((r) => r.entails)) : 0)),
    cover: shareMet(needs, read),
    coverNear: shareMet(needs, near),
    overlap: Math.max(0, ...witnesses.map((w) => w.overlap)),
    absentShare: weightOf(absent) / total,
    absentWords: Math.min(3, of(absent, "word").length),
    absentNumber: Math.min(1, of(absent, "number").length),
    absentName: Math.min(1, of(absent, "name").length),
    strayNumber: Math.min(1, of(stray, "number").length),
    strayName: Math.min(1, of(stray, "name").length),
    strayWords: Math.min(4, weightOf(of(stray, "word"))),
    metNumbers: Math.min(3, of(needs, "number").length - of(stray, "number").length - of(absent, "number").length),
    holds: Math.min(1, bound.length),
    misplaced: Number(bindings.some(({ state }) => state === "misplaced")),
    differs: Number(bindings.some(({ state }) => state === "differs")),
    relevance: Math.max(-12, ...witnesses.map((w) => w.relevance ?? 0)) / 5,
    other: Number(best?.entries[0]?.statement.subject === "other"),
    universal: Number(UNIVERSAL.test(atom.text) && !UNIVERSAL.test(text)),
    negation: Number(NEGATION.test(atom.text) && !NEGATION.test(text)),
    length: Math.log(1 + needs.length),
    phrase: Number(isPhrase(atom)),
    onCard: Number(atom.field !== undefined),
    document: Number(lexicon.corpus.benchmark.name === ""),
  };
}
