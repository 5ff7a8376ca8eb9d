import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { vi } from "vitest";

const { LLAMA_SERVER = "", LLAMA_MODEL = "" } = process.env;

export const LLAMA = {
  lack:
    !(existsSync(LLAMA_SERVER) && existsSync(LLAMA_MODEL)) &&
    "LLAMA_SERVER and LLAMA_MODEL do not name llama-server and a GGUF file (see .ci/setup/llama.sh)",
};

/** conda-forge builds for old processors, on which half-precision attention is several times slower. */
const PLAIN_ATTENTION = { "flash-attn": "off", "cache-type-k": "f32", "cache-type-v": "f32" };

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A real llama.cpp server on loopback: `{ url, env, close }`. Needs LLAMA. */
export async function startLlama({ context = 4096 } = {}) {
  const port = await freePort();
  const options = {
    model: LLAMA_MODEL,
    host: "127.0.0.1",
    port,
    "ctx-size": context,
    parallel: 1,
    threads: 1,
    ...PLAIN_ATTENTION,
  };
  const server = spawn(
    LLAMA_SERVER,
    Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
    { stdio: "ignore" },
  );
  const ended = once(server, "exit");
  const close = async () => void (server.kill("SIGKILL"), await ended);
  const url = `http://127.0.0.1:${port}/v1`;
  try {
    await vi.waitUntil(
      () =>
        fetch(`${url}/health`).then(
          ({ ok }) => ok,
          () => false,
        ),
      { timeout: 120_000, interval: 200 },
    );
  } catch (error) {
    await close();
    throw error;
  }
  return { url, env: { BENCHCARD_LLM_URL: url, BENCHCARD_LLM_MODEL: "smollm2" }, close };
}
