import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describe, test } from "vitest";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const sharedDir = join(projectRoot, "..", "shared");
export const sharedData = (...parts) => join(sharedDir, "data", ...parts);

/** Something outside the repository that tests need. `lack` says what is missing, or is false if nothing is. */
export const SHARED = { lack: !existsSync(sharedData()) && "the reference data in ../shared is absent" };

export const POSIX = {
  lack: process.platform === "win32" && "Windows lacks ulimit, signals and unprivileged symbolic links",
};

/** A suite that skips, saying why, unless all its needs are met. With BENCHCARD_TEST_REQUIRE_ALL set it fails instead. */
export function describeWith(needs, name, body) {
  const lacks = [needs].flat().flatMap(({ lack }) => (lack ? [lack] : []));
  if (lacks.length === 0) return describe(name, body);
  test(name, ({ skip }) => {
    const reason = lacks.join("; ");
    if (process.env.BENCHCARD_TEST_REQUIRE_ALL) throw new Error(`This suite is required, but ${reason}.`);
    process.stderr.write(`skipped "${name}": ${reason}\n`);
    skip(reason);
  });
}

/** The loopback stand-in for the Hub, arXiv and the catalogs: `{ url, env, close }`. Needs SHARED. */
export async function startMirror() {
  const mirror = await import(pathToFileURL(join(sharedDir, "tools", "mirror.mjs")).href);
  return mirror.startMirror();
}
