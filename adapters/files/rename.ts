import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

const HELD_OPEN = new Set(["EPERM", "EACCES", "EBUSY"]);
const PAUSES_MS = [20, 100, 400, 1000];

/** Windows refuses while any program has either name open, as a virus scanner or an indexer briefly does. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!HELD_OPEN.has((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await sleep(pause);
    }
  }
  return rename(from, to);
}
