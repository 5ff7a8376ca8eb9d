import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { messageOf } from "../../core/errors.js";
import { CONVERTED_FILE } from "./model-config.js";

export type Runtime = "native" | "wasm";

export interface Output {
  data: Float32Array;
  dims: number[];
}

/** A loaded graph. It is given one sequence for each input, of which it takes those that it knows. */
export type Session = (sequences: Record<string, number[]>) => Promise<Output>;

/** What we use of ONNX Runtime, which is the same in both its packages. */
interface Library {
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => unknown;
  env: { wasm: { numThreads?: number } };
  InferenceSession: {
    create(
      model: string | Uint8Array,
      options: object,
    ): Promise<{
      inputNames: string[];
      outputNames: string[];
      run(feeds: Record<string, unknown>): Promise<Record<string, Output | undefined>>;
    }>;
  };
}

const PACKAGES = { native: "onnxruntime-node", wasm: "onnxruntime-web" };
const PREFERRED_OUTPUTS = ["logits", "sentence_embedding", "last_hidden_state"];
const FATAL_ONLY = 4;
/** The work is shared among processes. Threads within one would gain less, and spin while they wait. */
const OPTIONS = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: FATAL_ONLY };
/** The optimiser finds nothing to gain in our own graphs, and takes longer to look than they take to load. */
const AS_WRITTEN = { graphOptimizationLevel: "disabled" };

export const dataFileOf = (graphPath: string): string => `${graphPath}_data`;

async function importLibrary(runtime: Runtime): Promise<Library> {
  try {
    const module = (await import(PACKAGES[runtime])) as Library & { default?: Library };
    const library = module.default ?? module;
    library.env.wasm.numThreads = 1;
    return library;
  } catch (cause) {
    const fix = `install the package ${PACKAGES.wasm} and set BENCHCARD_MODEL_RUNTIME=wasm`;
    throw new Error(`${PACKAGES[runtime]} does not load here (${messageOf(cause).split("\n")[0]}); ${fix}`, { cause });
  }
}

async function open(model: string | Uint8Array, runtime: Runtime, options: object = {}): Promise<Session> {
  const { InferenceSession, Tensor } = await importLibrary(runtime);
  const session = await InferenceSession.create(model, { ...OPTIONS, ...options });
  const outputName = [...PREFERRED_OUTPUTS, ...session.outputNames].find((name) => session.outputNames.includes(name));
  return async (sequences) => {
    const feeds = Object.entries(sequences)
      .filter(([name]) => session.inputNames.includes(name))
      .map(([name, ids]) => [name, new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length])]);
    const output = (await session.run(Object.fromEntries(feeds)))[outputName ?? ""];
    if (!(output?.data instanceof Float32Array)) throw new Error("its output is not in 32-bit floating point");
    return { data: output.data, dims: output.dims };
  };
}

export async function openSession(path: string, runtime: Runtime): Promise<Session> {
  const options = basename(path) === CONVERTED_FILE ? AS_WRITTEN : {};
  if (runtime === "native") return open(path, runtime, options);
  const dataFile = dataFileOf(path);
  const externalData = existsSync(dataFile) ? [{ path: basename(dataFile), data: await readFile(dataFile) }] : [];
  return open(await readFile(path), runtime, { ...options, externalData });
}

/** The output of a graph that has no input. */
export async function evaluate(model: Uint8Array, runtime: Runtime): Promise<Output> {
  return (await open(model, runtime, AS_WRITTEN))({});
}
