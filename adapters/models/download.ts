import { BenchcardError, messageOf, ModelError } from "../../core/errors.js";
import { writeWhole } from "../files/write-whole.js";

export interface ModelHub {
  url: string;
  token?: string;
  fetch: typeof fetch;
  /** How long the Hub may be silent before a download is given up. */
  patienceMs: number;
}

export interface Download {
  repository: string;
  file: string;
  to: string;
  signal: AbortSignal;
  onProgress(done: number, total: number | undefined): void;
}

function failure(hub: ModelHub, file: string, problem: string, cause?: unknown): ModelError {
  return new ModelError(`${file} could not be downloaded from ${new URL(hub.url).host} (${problem})`, {
    code: "model_download_failed",
    cause,
  });
}

/** Saves one file of a model repository, whole or not at all. Answers false if the repository has no such file. */
export async function download(
  hub: ModelHub,
  { repository, file, to, signal, onProgress }: Download,
): Promise<boolean> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error("it stopped answering")), hub.patienceMs);
  try {
    // fetch drops the token when a redirect leaves the Hub's origin.
    const response = await hub.fetch(`${hub.url.replace(/\/$/, "")}/${repository}/resolve/main/${file}`, {
      headers: hub.token ? { authorization: `Bearer ${hub.token}` } : {},
      signal: AbortSignal.any([signal, stop.signal]),
    });
    const { status, headers, body } = response;
    if (status === 404) return false;
    if (status !== 200 || !body) throw failure(hub, file, `HTTP ${status}`);
    if (headers.get("content-type")?.startsWith("text/html")) throw failure(hub, file, "a web page came in its place");
    const total = headers.has("content-encoding") ? undefined : Number(headers.get("content-length")) || undefined;
    const counted = async function* (): AsyncIterable<Uint8Array> {
      let done = 0;
      for await (const chunk of body as AsyncIterable<Uint8Array>) {
        silence.refresh();
        onProgress((done += chunk.length), total);
        yield chunk;
      }
    };
    await writeWhole(to, counted());
    return true;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof BenchcardError) throw error;
    throw failure(hub, file, messageOf((error as Error).cause ?? error) || "no connection", error);
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
}
