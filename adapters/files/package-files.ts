import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Found by name, because this code runs at three depths: as source, compiled, and in the command line's bundle. */
const MANIFEST = createRequire(import.meta.url).resolve("benchcard/package.json");

/** Where a file that ships with benchcard is. */
export function packageFile(path: string): string {
  return join(dirname(MANIFEST), path);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(MANIFEST, "utf8")) as { version: string }).version;
}
