import type { Dossier } from "../../core/benchmark.js";
import type { Corpus } from "../../core/corpus.js";
import { namePattern } from "./naming.js";
import { findOtherDatasets } from "./other-datasets.js";
import { groupPassages } from "./passages.js";
import { readStatements } from "./statements.js";
import { assignSubjects } from "./subject.js";

/** Reads a benchmark's sources into statements, each with its section type and its subject. */
export function readCorpus({ benchmark, sources }: Pick<Dossier, "benchmark" | "sources">): Corpus {
  const read = sources.flatMap(readStatements);
  const target = namePattern(benchmark);
  const otherDatasets = findOtherDatasets(read, target);
  const subjects = assignSubjects(read, target, otherDatasets);
  const statements = read.map((statement, index) => ({ ...statement, index, subject: subjects[index] ?? "target" }));
  const facts = sources.flatMap((source) => source.facts);
  return { benchmark, sources, statements, passages: groupPassages(statements), facts, otherDatasets };
}
