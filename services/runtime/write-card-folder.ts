import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeFilesWhole } from "../../adapters/files/write-whole.js";
import type { CardResult } from "../../core/run.js";
import { cardFiles } from "../../render/card/card-files.js";

const STEP_FILE = /^\d\d-[\w-]+\.json$/;

/** Writes a card, its report, its sources and its steps. An earlier run's step records are removed, and nothing else. */
export async function writeCardFolder(folder: string, result: CardResult): Promise<void> {
  const files = new Map(cardFiles(result).map(([path, content]) => [join(folder, path), content]));
  await writeFilesWhole(files);
  const steps = await readdir(join(folder, "steps")).catch(() => []);
  const stale = steps.filter((name) => STEP_FILE.test(name)).map((name) => join(folder, "steps", name));
  await Promise.all(stale.filter((path) => !files.has(path)).map((path) => rm(path)));
}
