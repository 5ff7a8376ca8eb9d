import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll } from "vitest";
import { benchcard, cliPath, testEnvironment } from "./cli.js";
import { NO_MODELS } from "./models.js";
import { projectRoot } from "./needs.js";
import { scratchFolder } from "./scratch.js";

const { dependencies } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));

const running = new Set();
afterAll(() => Promise.all([...running].map((started) => started.kill())));

/** Polls until `check` gives something truthy, and gives that. */
export async function until(check, seconds = 120) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(50)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`After ${seconds} seconds this is still not so: ${check}`);
}

/** Starts a program, and resolves once its output matches `ready`. It is killed when the test file ends. */
export async function startProcess(command, args, options, ready) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const end = (signal) => async () => {
    child.kill(signal);
    running.delete(started);
    return (await exited)[0];
  };
  const started = {
    pid: child.pid,
    output: () => output,
    stop: end("SIGTERM"),
    kill: end(options.killSignal ?? "SIGKILL"),
  };
  running.add(started);
  const match = await until(() => {
    if (child.exitCode !== null)
      throw new Error(`${command} ${args.join(" ")} ended with ${child.exitCode}:\n${output}`);
    return ready.exec(output);
  });
  return { ...started, match };
}

/** A multipart form of text fields and `[name, content, field?]` files. */
export function form(fields, files) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  for (const [name, content, field = "files"] of files) data.append(field, new Blob([content]), name);
  return data;
}

/** Calls to a server's API. Each resolves to `{ status, body, headers }`. */
export function client(url, headers = {}) {
  const call =
    (method) =>
    async (path, body, more = {}) => {
      const isRaw = body === undefined || typeof body === "string" || body instanceof FormData;
      const reply = await fetch(url + path, {
        method,
        headers: { ...(isRaw ? {} : { "content-type": "application/json" }), ...headers, ...more },
        body: isRaw ? body : JSON.stringify(body),
      });
      const isJson = reply.headers.get("content-type")?.includes("json");
      return { status: reply.status, headers: reply.headers, body: await (isJson ? reply.json() : reply.text()) };
    };
  const api = Object.fromEntries(
    ["get", "post", "patch", "put", "delete"].map((name) => [name, call(name.toUpperCase())]),
  );
  const read = async (path) => (await api.get(path)).body;
  const finished = (id) =>
    until(async () => {
      const job = await read(`/v1/jobs/${id}`);
      if (!job.id) throw new Error(job.detail);
      return job.finished_at && job;
    });
  return {
    ...api,
    read,
    finished,
    /** Submits a job, and gives it once it has ended. */
    async run(body, path = "/v1/jobs") {
      const accepted = await api.post(path, body);
      if (accepted.status !== 202) throw new Error(`The job was refused: ${JSON.stringify(accepted.body)}`);
      return finished(accepted.body.id);
    },
    as: (name) => client(url, { "benchcard-name": encodeURIComponent(name) }),
    withKey: (key) => client(url, { authorization: `Bearer ${key}` }),
  };
}

/** A data folder whose Postgres files exist already, since making them takes most of a first start. */
export async function dataFolder() {
  const template = join(projectRoot, ".cache", `pglite-${dependencies["@electric-sql/pglite"]}`);
  if (!existsSync(template)) {
    const draft = `${template}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    await (await (await import("@electric-sql/pglite")).PGlite.create(draft)).close();
    if (existsSync(template)) rmSync(draft, { recursive: true });
    else renameSync(draft, template);
  }
  const folder = scratchFolder();
  cpSync(template, join(folder, "store"), { recursive: true });
  return folder;
}

/**
 * Starts the built `benchcard serve` on a free port, with no models unless `settings` name some. Pass a server's
 * `env` to another to give it the same store.
 */
export async function startServer(settings = {}, args = []) {
  const isNew = !settings.BENCHCARD_DATA_DIR && !settings.BENCHCARD_DATABASE_URL;
  const env = testEnvironment({ ...NO_MODELS, ...(isNew && { BENCHCARD_DATA_DIR: await dataFolder() }), ...settings });
  const command = [cliPath, "serve", "--port", "0", ...args];
  const started = await startProcess(process.execPath, command, { env, cwd: scratchFolder() }, /http:\/\/[\d.]+:\d+/);
  const [url] = started.match;
  const createKey = async (name, role) =>
    (await benchcard(["keys", "create", name, "--role", role], { env })).stdout.trim();
  return { ...started, ...client(url), url, env, createKey };
}

export function startWorker(env) {
  return startProcess(
    process.execPath,
    [cliPath, "worker", "--health-port", "0"],
    { env, cwd: scratchFolder() },
    /worker is ready.* (http:\S+)\n/,
  );
}
