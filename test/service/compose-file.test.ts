import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { expect, test } from "vitest";
import { readServiceSettings } from "../../services/runtime/service-settings.js";
import { describeWith, projectRoot } from "../support/needs.js";

const COMPOSE = { lack: spawnSync("docker-compose", ["version"]).status !== 0 && "docker-compose is not installed" };
const SECRETS = { POSTGRES_PASSWORD: "one", REDIS_PASSWORD: "two", QDRANT_API_KEY: "three" };

function config(secrets) {
  const options = { cwd: projectRoot, env: { PATH: process.env.PATH, ...secrets }, encoding: "utf8" };
  return spawnSync("docker-compose", ["--env-file", devNull, "config", "--format", "json"], options);
}

describeWith(COMPOSE, "docker-compose.yml", () => {
  test("is valid, checks every service's health, and publishes only the API", () => {
    const { services } = JSON.parse(config(SECRETS).stdout);
    expect(Object.keys(services).filter((name) => services[name].healthcheck)).toEqual([
      "api",
      "postgres",
      "qdrant",
      "redis",
      "worker",
    ]);
    expect(Object.values(services).flatMap(({ ports = [] }) => ports)).toMatchObject([
      { host_ip: "127.0.0.1", target: 8080 },
    ]);
    expect(readServiceSettings(services.worker.environment)).toMatchObject({
      qdrantKey: "three",
      redisUrl: "redis://:two@redis:6379",
    });
  });

  test.each(Object.keys(SECRETS))("has no default for %s", (name) => {
    expect(config({ ...SECRETS, [name]: "" })).toMatchObject({ status: 1, stderr: expect.stringContaining(name) });
  });
});
