import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startHub, TINY_MODELS, tinyRepositories } from "./models/tiny-hub.js";
import { benchcard } from "./support/cli.js";
import { startLlmServer } from "./support/llm-server.js";
import { describeWith, SHARED, startMirror } from "./support/needs.js";
import { scratchFolder } from "./support/scratch.js";

async function doctor(args, env) {
  const { code, stdout } = await benchcard(["doctor", "--json", ...args], { env });
  const { checks } = JSON.parse(stdout);
  return {
    code,
    said: (name) =>
      checks
        .filter((check) => check.name === name)
        .map(({ status, detail }) => `${status}: ${detail}`)
        .join("\n"),
  };
}

/** The address of a server that has just stopped. */
async function stoppedServer() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

test("every wrong setting is named, and so is a misspelt one", async () => {
  const { code, said } = await doctor([], {
    BENCHCARD_MODEL_THREADS: "many",
    BENCHCARD_REDIS_URL: "localhost",
    BENCHCARD_LLM_MODLE: "m",
    BENCHCARD_PUBLISH: "127.0.0.1:9000",
  });
  expect(said("Settings")).not.toContain("BENCHCARD_PUBLISH");
  expect(said("Settings")).toMatch(
    /problem.*MODEL_THREADS.*\nproblem.*REDIS_URL.*\nnote: BENCHCARD_LLM_MODLE is not a setting/,
  );
  expect(code).toBe(2);
});

test("trying a folder leaves nothing in it", async () => {
  const folder = scratchFolder();
  const { said } = await doctor(["--only", "folders"], { BENCHCARD_DATA_DIR: join(folder, "data") });
  expect(said("Data folder")).toMatch(/^ok|less than 1 GB/);
  expect(readdirSync(folder)).toEqual([]);
});

test("models are fetched only on request, and then run offline", async () => {
  const hub = await startHub(tinyRepositories());
  const env = {
    ...TINY_MODELS,
    BENCHCARD_RERANKING_MODEL: "none",
    HF_ENDPOINT: hub.url,
    HF_HUB_OFFLINE: "",
    BENCHCARD_MODEL_DIR: scratchFolder(),
  };
  const before = await doctor(["--only", "models"], env);
  expect([before.code, before.said("Entailment model"), hub.requests]).toEqual([
    0,
    expect.stringMatching(/^note.*--fetch-models/),
    [],
  ]);

  expect((await doctor(["--only", "models", "--fetch-models"], env)).code).toBe(0);
  expect(existsSync(join(env.BENCHCARD_MODEL_DIR, "tiny", "embedder", "onnx", "model.onnx"))).toBe(true);

  const after = await doctor(["--only", "models"], {
    ...env,
    HF_HUB_OFFLINE: "1",
    BENCHCARD_RERANKING_MODEL: "tiny/reranker",
  });
  expect(after.said("Entailment model")).toBe("ok: tiny/nli");
  expect([after.code, after.said("Reranking model")]).toEqual([
    1,
    expect.stringMatching(/^problem.*downloads are off/),
  ]);
});

test("what cannot be reached is named with its setting, and without its password", async () => {
  const host = await stoppedServer();
  const settings = {
    "Hugging Face Hub": ["BENCHCARD_HUB_URL", `http://${host}`],
    "Unitxt catalog": ["BENCHCARD_UNITXT_CATALOG", join(scratchFolder(), "absent")],
    LLM: ["BENCHCARD_LLM_URL", `http://${host}/v1`],
    Store: ["BENCHCARD_DATABASE_URL", `postgres://me:secret@${host}/cards`],
    Queue: ["BENCHCARD_REDIS_URL", `redis://:secret@${host}`],
    Index: ["BENCHCARD_QDRANT_URL", `http://${host}`],
    "Data folder": ["BENCHCARD_DATA_DIR", join(scratchFolder({ file: "" }), "file", "data")],
  };
  const { code, said } = await doctor(["--only", "folders,sources,llm,servers"], {
    ...Object.fromEntries(Object.values(settings)),
    BENCHCARD_LLM_MODEL: "m",
  });
  for (const [name, [setting]] of Object.entries(settings)) {
    expect(said(name)).toMatch(new RegExp(`^problem: .*${setting}`));
    expect(said(name)).not.toContain("secret");
  }
  expect([code, said("arXiv")]).toEqual([1, expect.stringMatching(/^note.*ALLOWED_HOSTS/)]);
});

describeWith(SHARED, "a sound set-up", () => {
  test("has no problems", async () => {
    const [mirror, llm] = await Promise.all([startMirror(), startLlmServer([{ json: { word: "tide" } }])]);
    onTestFinished(() => Promise.all([mirror.close(), llm.close()]));
    const { code, said } = await doctor(["--only", "sources", "llm", "servers"], { ...mirror.env, ...llm.env });
    for (const name of ["Hugging Face Hub", "arXiv", "Unitxt catalog", "lm-eval tasks", "LLM", "Store"])
      expect(said(name)).toMatch(/^ok/);
    expect(code).toBe(0);
  });
});
