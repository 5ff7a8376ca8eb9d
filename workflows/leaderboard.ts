import type { Leaderboard } from "../core/results/leaderboard.js";
import type { LeaderboardOptions } from "../core/results/options.js";
import type { RunOptions } from "../core/run.js";
import { buildLeaderboard } from "../results/leaderboard/build-leaderboard.js";
import { makeResultDocument, unrecorded, type ResultRequest, type ResultTools } from "./result-document.js";

/** Ranks the models in some result files, with the caveats that the ranking needs. */
export function makeLeaderboard(
  { files, options = {} }: ResultRequest<LeaderboardOptions>,
  tools: ResultTools = {},
  runOptions: RunOptions = {},
): Promise<Leaderboard> {
  return makeResultDocument({ files, options }, tools, runOptions, (results, job) =>
    unrecorded(job, "rank", () => buildLeaderboard(results, options)),
  );
}
