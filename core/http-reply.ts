import type { z } from "zod";
import { SourceError } from "./errors.js";
import type { HttpReply } from "./ports/http.js";
import { decodeText } from "./text/decode.js";

export const DAY_MS = 24 * 3_600_000;

/** A URL as messages show it: a password or a key in it stays out of them. */
export function shownUrl(url: string): string {
  if (!URL.canParse(url)) return url;
  const shown = new URL(url);
  shown.username = shown.password = "";
  for (const name of new Set(shown.searchParams.keys())) {
    if (/key|token|secret|signature|password/i.test(name)) shown.searchParams.delete(name);
  }
  return shown.href;
}

export function successful(reply: HttpReply): HttpReply {
  if (reply.status >= 200 && reply.status < 300) return reply;
  const [problem, code] = [404, 410].includes(reply.status)
    ? ["does not exist", "source_missing"]
    : ["was refused", "source_refused"];
  throw new SourceError(`${shownUrl(reply.url)} ${problem} (HTTP ${reply.status}).`, { code });
}

export function replyText(reply: HttpReply): string {
  return decodeText(successful(reply).bytes);
}

export function replyJson<Value>(reply: HttpReply, schema: z.ZodType<Value>): Value {
  const text = replyText(reply);
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw new SourceError(`${shownUrl(reply.url)} did not answer with the expected JSON.`, {
      code: "source_malformed",
      cause,
    });
  }
}
