import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** An unchanged file is left alone, so a build never disturbs a program that is running from the last one. */
export function writeIfChanged(path, text) {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}
