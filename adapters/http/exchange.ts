import { SourceError } from "../../core/errors.js";
import { shownUrl } from "../../core/http-reply.js";
import type { HttpReply } from "../../core/ports/http.js";
import { rootMessageOf } from "./root-message.js";

/** A download may take this many times as long as one silence, so that a trickle ends too. */
const WHOLE_TO_SILENCE = 10;

export interface Exchange {
  url: URL;
  headers: Record<string, string>;
  maxBytes: number;
  /** The longest silence to sit through. */
  timeoutMs: number;
  signal: AbortSignal;
}

/** One request and its whole reply. The size limit counts the bytes after decompression. */
export async function exchange(send: typeof fetch, request: Exchange): Promise<HttpReply> {
  const { url, headers, maxBytes, timeoutMs, signal } = request;
  const stop = new AbortController();
  const giveUp = (): void => stop.abort(new Error("it took too long to answer"));
  const cancel = (): void => stop.abort(signal.reason);
  const silence = setTimeout(giveUp, timeoutMs);
  const whole = setTimeout(giveUp, timeoutMs * WHOLE_TO_SILENCE);
  const refusePast = (size: number): void => {
    if (size <= maxBytes) return;
    const limit = Math.ceil(maxBytes / 2 ** 20);
    throw new SourceError(`${shownUrl(url.href)} is larger than the limit of ${limit} MiB.`, {
      code: "source_too_large",
    });
  };
  signal.addEventListener("abort", cancel);
  try {
    signal.throwIfAborted();
    const response = await send(url, { headers, signal: stop.signal, redirect: "manual" });
    refusePast(Number(response.headers.get("content-length")) || 0);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      silence.refresh();
      refusePast((size += chunk.length));
      chunks.push(chunk);
    }
    const { status } = response;
    return { url: url.href, status, headers: Object.fromEntries(response.headers), bytes: Buffer.concat(chunks) };
  } catch (cause) {
    stop.abort();
    signal.throwIfAborted();
    if (cause instanceof SourceError) throw cause;
    throw new SourceError(
      `${url.host} could not be reached (${rootMessageOf(cause)}). Check the network and the proxy.`,
      {
        code: "host_unreachable",
        retryable: true,
        cause,
      },
    );
  } finally {
    clearTimeout(silence);
    clearTimeout(whole);
    signal.removeEventListener("abort", cancel);
  }
}
