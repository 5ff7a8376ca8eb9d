import { createHash, randomUUID } from "node:crypto";
import { indexCorpus } from "../agents/retrieve/index-corpus.js";
import { readCorpus } from "../agents/read/read-corpus.js";
import { judgeClaims, type Searchable } from "../agents/validate/judge-claims.js";
import type { ClaimToCheck } from "../agents/validate/read-claims.js";
import type { Outcome } from "../agents/validate/reason.js";
import type { BenchmarkRequest } from "../core/benchmark.js";
import type { Corpus } from "../core/corpus.js";
import { InputError } from "../core/errors.js";
import type { CardTools } from "../core/ports/tools.js";
import type { RunOptions } from "../core/run.js";
import { JobRun } from "./job-run.js";
import { openCorpus } from "./open-corpus.js";

export type CheckedClaim = Pick<ClaimToCheck, "id" | "claim"> & Outcome;

/** Enough to keep the models and the LLM's batches full, and few enough that answers keep coming. */
const BATCH_SIZE = 15;

/** A text with no benchmark behind it, so that nothing in it is about some other one. */
export function documentCorpus(text: string): Corpus {
  const sha256 = createHash("sha256").update(text).digest("hex");
  const source = {
    id: "document",
    kind: "file" as const,
    title: "Document",
    uri: "document",
    revision: null,
    sha256,
    text,
    pages: [],
    facts: [],
  };
  const corpus = readCorpus({ benchmark: { id: "document", name: "", aliases: [] }, sources: [source] });
  for (const statement of corpus.statements) statement.subject = "target";
  return { ...corpus, otherDatasets: [] };
}

/** Runs of claims that share their evidence, in the order given. */
function batchesOf(claims: ClaimToCheck[]): ClaimToCheck[][] {
  const batches: ClaimToCheck[][] = [];
  for (const claim of claims) {
    const last = batches.at(-1);
    if (last && last.length < BATCH_SIZE && last[0]?.document === claim.document) last.push(claim);
    else batches.push([claim]);
  }
  return batches;
}

/** Judges each claim against its own document or else the benchmark's sources, and yields the answers in order. */
export async function* checkClaims(
  claims: ClaimToCheck[],
  request: BenchmarkRequest,
  tools: CardTools,
  options: RunOptions = {},
): AsyncGenerator<CheckedClaim> {
  const bare = claims.find(({ document }) => document === undefined);
  if (bare && !(request.benchmark || request.paper || request.hub || request.sources?.length)) {
    const fix = "Give it one, or name the sources with --benchmark, --paper, --hub or --source.";
    throw new InputError(`Claim ${bare.id} has no document. ${fix}`, { code: "no_sources" });
  }
  const { run } = new JobRun(options);
  const scopes = { benchmark: `check-${randomUUID()}`, document: `check-${randomUUID()}` };
  const openDocument = async (text: string): Promise<Searchable> => {
    const corpus = documentCorpus(text);
    return { corpus, retriever: await indexCorpus(corpus, tools, run, scopes.document) };
  };
  try {
    const dossier = bare && (await tools.gather(request, run));
    dossier?.findings.forEach(({ kind, message }) => run.warn({ code: kind, message }));
    const shared = dossier && (await openCorpus(dossier, tools, run, scopes.benchmark));
    let done = 0;
    for (const batch of batchesOf(claims)) {
      run.signal.throwIfAborted();
      const document = batch[0]?.document;
      const evidence = document === undefined && shared ? shared : await openDocument(document ?? "");
      const atoms = batch.map((given) => ({ id: String(given.id), text: given.claim, given }));
      for (const { given, verdict, score, reason, evidence: quotes } of await judgeClaims(
        atoms,
        evidence,
        tools,
        run,
      )) {
        yield { id: given.id, claim: given.claim, verdict, score, reason, evidence: quotes };
      }
      run.progress({ message: "checking claims", done: (done += batch.length), total: claims.length });
    }
  } finally {
    await Promise.all(Object.values(scopes).map((scope) => tools.index.remove(scope)));
  }
}
