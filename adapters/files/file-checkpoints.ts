import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Checkpoints, StepRecord } from "../../core/run.js";
import { writeWhole } from "./write-whole.js";

/** Saved steps in a cache folder. They only save time, so one that cannot be read or written is passed over. */
export function fileCheckpoints(folder: string): Checkpoints {
  const pathOf = (key: string): string => join(folder, `${key}.json`);
  return {
    read: (key) =>
      readFile(pathOf(key), "utf8")
        .then((text) => JSON.parse(text) as StepRecord)
        .catch(() => undefined),
    write: (key, step) => writeWhole(pathOf(key), JSON.stringify(step)).catch(() => undefined),
  };
}
