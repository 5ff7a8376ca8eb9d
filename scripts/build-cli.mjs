// Bundles the compiled command line into dist/bin. Node takes longer to find and link hundreds of modules than to run
// most commands. Packages stay outside, so that users get their fixes.
import { chmodSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { rolldown } from "rolldown";
import { writeIfChanged } from "./write-if-changed.mjs";

const OUT = "dist/bin";

export async function buildCli() {
  const bundle = await rolldown({
    input: { benchcard: "./dist/services/cli/main.js" },
    platform: "node",
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
  });
  const { output } = await bundle.generate({ format: "esm", minify: false, keepNames: true });
  await bundle.close();

  mkdirSync(OUT, { recursive: true });
  for (const { fileName, code } of output) writeIfChanged(join(OUT, fileName), code);
  const stale = readdirSync(OUT).filter((name) => !output.some(({ fileName }) => fileName === name));
  for (const name of stale) rmSync(join(OUT, name));
  chmodSync(join(OUT, "benchcard.js"), 0o755);
}
