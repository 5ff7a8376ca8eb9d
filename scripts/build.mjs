// Compiles the source to dist/ and bundles the web app. Types are checked by `npm run typecheck`.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildWeb } from "./build-web.mjs";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--noCheck", "--tsBuildInfoFile", "dist/.tsbuildinfo"], { stdio: "inherit" });
chmodSync("dist/services/cli/main.js", 0o755);

// Saved step results are keyed by this hash, so changed code never reuses an older build's answers.
const hash = createHash("sha256");
for (const folder of ["dist/core", "dist/agents", "dist/adapters", "dist/workflows"].filter(existsSync)) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"));
  for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
}
const [idFile, id] = ["dist/build-id.txt", hash.digest("hex").slice(0, 16)];
if (!existsSync(idFile) || readFileSync(idFile, "utf8") !== id) writeFileSync(idFile, id);

await buildWeb();
