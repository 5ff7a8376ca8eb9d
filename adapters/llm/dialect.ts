import type { ChatRequest } from "./wire.js";

/** Tokens allowed on top of the reply, once the model has shown that it thinks first. */
const THINKING_TOKENS = 8192;

/** What to give up when a server's complaint names it, in the order to try. */
const CONCESSIONS = [
  ["max_tokens", /max_completion_tokens/],
  ["temperature", /temperature/],
  ["logprobs", /logprobs/],
  ["json_schema", /response_format|json_schema|structured output|grammar/i],
  ["json_object", /response_format|json_object/],
] as const;

/** The request form that this server accepts, learnt from its refusals and kept for later calls. */
export class Dialect {
  thinks = false;
  private readonly refused = new Set<(typeof CONCESSIONS)[number][0]>();

  /** `room` is what the context leaves for a reply. */
  body(
    { max_tokens: replyTokens, response_format: format, logprobs, ...rest }: ChatRequest,
    room: number,
  ): Record<string, unknown> {
    const { refused } = this;
    const limit = this.thinks ? Math.max(replyTokens, Math.min(replyTokens + THINKING_TOKENS, room)) : replyTokens;
    const plainJson = refused.has("json_object") ? undefined : { type: "json_object" };
    return {
      ...rest,
      [refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: limit,
      temperature: refused.has("temperature") ? undefined : 0,
      logprobs: logprobs && !refused.has("logprobs") ? true : undefined,
      response_format: format && (refused.has("json_schema") ? plainJson : format),
    };
  }

  /** Whether the complaint named something in `sent` that later requests will do without. */
  concede(sent: Record<string, unknown>, complaint: string): boolean {
    const format = (sent.response_format as { type: string } | undefined)?.type;
    const named = CONCESSIONS.find(
      ([name, words]) => (sent[name] !== undefined || name === format) && words.test(complaint),
    );
    if (named) this.refused.add(named[0]);
    return named !== undefined;
  }
}
