import { open, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import { reportSchema, type Warning } from "../../core/report.js";
import type { FindCard } from "../../core/results/document.js";
import { decodeText } from "../../core/text/decode.js";

const loosely = (id: string): string => id.replaceAll("-", "");

/** A report's id is near its top, so a folder of thousands is indexed without reading them whole. */
async function idOf(path: string): Promise<string | undefined> {
  const file = await open(path).catch(() => undefined);
  try {
    const start = await file?.read(Buffer.alloc(512), 0, 512, 0);
    return start && (/"id":\s*"([^"]+)"/.exec(decodeText(start.buffer))?.[1] ?? "");
  } finally {
    await file?.close();
  }
}

/** Looks cards up in a folder that holds a `report.json`, or folders that each do. */
export async function cardsInFolder(folder: string, warn: (warning: Warning) => void): Promise<FindCard> {
  const names = await readdir(folder).catch((cause) => {
    throw new InputError(`Cannot read the folder of cards ${folder}: ${messageOf(cause)}.`, {
      code: "file_unreadable",
      cause,
    });
  });
  const paths = new Map<string, string>();
  for (const name of [".", ...names.sort()]) {
    const path = join(folder, name, "report.json");
    const id = await idOf(path);
    if (id !== undefined) paths.set(loosely(id || name), path);
  }
  return async (id) => {
    const path = paths.get(loosely(id));
    try {
      return path === undefined ? undefined : reportSchema.parse(JSON.parse(decodeText(await readFile(path))));
    } catch {
      paths.delete(loosely(id));
      warn({
        code: "card_unreadable",
        message: `${path} is not a card's report, and was not used. Generate it again.`,
      });
      return undefined;
    }
  };
}
