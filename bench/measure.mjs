// What the benches share: scratch folders, clocks, and the time and memory of a command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/bin/benchcard.js", import.meta.url));
export const NO_MODELS = {
  BENCHCARD_EMBEDDING_MODEL: "none",
  BENCHCARD_RERANKING_MODEL: "none",
  BENCHCARD_NLI_MODEL: "none",
};

const scratch = mkdtempSync(join(tmpdir(), "benchcard-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, "in-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Settings with an empty cache, no LLM and no host but this one. */
export const coldSettings = (more = {}) => ({
  ...process.env,
  BENCHCARD_ALLOWED_HOSTS: "127.0.0.1",
  BENCHCARD_LLM_MODEL: "",
  BENCHCARD_CACHE_DIR: folderOf(),
  ...more,
});

export const rounded = (value, digits = 2) => Number(value.toFixed(digits));
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The memory of a process and its descendants, with shared pages counted once. Only Linux tells. */
export function megabytesOf(pid) {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + megabytesOf(child), own);
  } catch {
    return 0;
  }
}

/** Runs node with `args`, and kills it after `patience` seconds. */
export async function runNode(args, env = process.env, patience = 600) {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    env,
    cwd: folderOf(),
    timeout: patience * 1000,
    killSignal: "SIGKILL",
  });
  let megabytes = 0;
  const sample = () => (megabytes = Math.max(megabytes, megabytesOf(child.pid)));
  const watch = setInterval(sample, 400);
  // A quick refusal ends before the first tick.
  child.stderr.once("readable", sample);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  clearInterval(watch);
  return { code, stdout, stderr, seconds: (performance.now() - start) / 1000, megabytes: Math.round(megabytes) };
}

/** Runs a command that must do its job. */
export async function benchcard(args, env) {
  const result = await runNode([CLI, ...args], env);
  if (result.code !== 0 && result.code !== 1) throw new Error(`benchcard ${args.join(" ")} failed:\n${result.stderr}`);
  return result;
}
