// Bundles services/web to dist/web, unless nothing that went into the last bundle has changed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const ROOT = "services/web";
const OUT = "dist/web";
const STAMP = "dist/.web-inputs.json";

const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** A hash of the app's own files, of the modules that it imports from other folders, and of its packages' versions. */
function hashInputs(imported) {
  const own = readdirSync(ROOT, { recursive: true }).map((file) => join(ROOT, file));
  const hash = createHash("sha256");
  for (const file of [...own, ...imported, "scripts/build-web.mjs", "package-lock.json"].filter(isFile).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function isCurrent() {
  if (!existsSync(STAMP) || !existsSync(join(OUT, "index.html"))) return false;
  const { imported, hash } = JSON.parse(readFileSync(STAMP, "utf8"));
  return hash === hashInputs(imported);
}

export async function buildWeb() {
  if (isCurrent()) return;
  // Test runners set NODE_ENV, and React would follow it into its slow development build.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  const { output } = await build({
    root: ROOT,
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: resolve(OUT),
      emptyOutDir: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 800,
      // "use client" in React packages means nothing to an app with no server components.
      rolldownOptions: { onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log) },
      license: { fileName: "licences.md" },
      // The first versions with light-dark(), which the themes use.
      target: ["chrome123", "firefox120", "safari17.5"],
    },
  });
  const modules = output.flatMap((chunk) => chunk.moduleIds ?? []);
  const imported = modules.filter((id) => !/node_modules|\0/.test(id)).map((id) => relative(".", id));
  writeFileSync(STAMP, JSON.stringify({ imported, hash: hashInputs(imported) }));
}
