import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import pg from "pg";
import { afterAll } from "vitest";
import { SHARED, sharedDir } from "./needs.js";
import { scratchFolder } from "./scratch.js";
import { startProcess, startServer, startWorker } from "./service.js";

const {
  BENCHCARD_TEST_POSTGRES_URL: postgresUrl,
  BENCHCARD_TEST_QDRANT_PYTHON: python,
  BENCHCARD_QDRANT_URL: realQdrant,
} = process.env;

export const POSTGRES = {
  lack: !postgresUrl && "BENCHCARD_TEST_POSTGRES_URL names no server on which to make databases",
};
export const REDIS = { lack: spawnSync("redis-server", ["--version"]).status !== 0 && "redis-server is not installed" };
export const QDRANT = {
  lack:
    !realQdrant && (SHARED.lack || (!python && "neither BENCHCARD_QDRANT_URL nor BENCHCARD_TEST_QDRANT_PYTHON is set")),
};
export const CLUSTER = [POSTGRES, REDIS, QDRANT];

export async function sqlOn(url, text, values) {
  const connection = new pg.Client(url);
  await connection.connect();
  return connection.query(text, values).finally(() => connection.end());
}

const databases = [];
afterAll(async () => {
  for (const name of databases) await sqlOn(postgresUrl, `drop database ${name} with (force)`);
});

/** The address of a new database, which is dropped when the test file ends. */
export async function newDatabase() {
  const name = `benchcard_test_${randomBytes(6).toString("hex")}`;
  await sqlOn(postgresUrl, `create database ${name}`);
  databases.push(name);
  return Object.assign(new URL(postgresUrl), { pathname: `/${name}` }).href;
}

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A Redis of the test's own, which keeps nothing on disk. */
export async function startRedis(port) {
  port ??= await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const redis = await startProcess("redis-server", args, { cwd: scratchFolder() }, /Ready to accept/);
  return { ...redis, port, url: `redis://127.0.0.1:${port}` };
}

/** The Qdrant that BENCHCARD_QDRANT_URL names, or else the stand-in that runs its official client's local mode. */
export async function startQdrant() {
  if (realQdrant) return realQdrant;
  const script = join(sharedDir, "tools", "qdrant_local_server.py");
  return (await startProcess(python, [script, "--port", "0"], {}, /http:\/\/[\d.]+:\d+/)).match[0];
}

/** An API on Postgres, Redis and Qdrant, with `workers` workers. */
export async function startCluster(settings = {}, workers = 1) {
  const [database, redis, qdrant] = await Promise.all([
    newDatabase(),
    startRedis(),
    settings.BENCHCARD_QDRANT_URL ?? startQdrant(),
  ]);
  const urls = { BENCHCARD_DATABASE_URL: database, BENCHCARD_REDIS_URL: redis.url, BENCHCARD_QDRANT_URL: qdrant };
  const server = await startServer({ ...settings, ...urls });
  return {
    ...server,
    redis,
    workers: await Promise.all(Array.from({ length: workers }, () => startWorker(server.env))),
  };
}
