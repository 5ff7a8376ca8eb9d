import { BenchcardError } from "../../core/errors.js";

/** For a longer hunt: BENCHCARD_FUZZ_RUNS=2000 BENCHCARD_FUZZ_SEED=7 npx vitest run fuzz */
export const FUZZ = {
  numRuns: Number(process.env.BENCHCARD_FUZZ_RUNS ?? 60),
  seed: Number(process.env.BENCHCARD_FUZZ_SEED ?? 1),
  endOnFailure: true,
};

export const FUZZ_TIMEOUT = { timeout: 3000 * FUZZ.numRuns };

/** Lets the product's own errors pass, and no others. */
export async function unlessRefused(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof BenchcardError)) throw error;
  }
}
