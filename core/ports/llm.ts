import type { z } from "zod";
import type { Run } from "../run.js";

export interface LlmRequest<Reply> {
  /** Names the call in the step's record and the schema in the request: letters, digits and underscores. */
  purpose: string;
  system: string;
  /** The material to work on. It is sent as JSON, so that source text stays data. */
  input: unknown;
  /** An object schema with every key required: use `nullable`, never `optional`. */
  schema: z.ZodType<Reply>;
  maxOutputTokens: number;
  logprobs?: boolean;
}

export interface LlmReply<Reply> {
  value: Reply;
  /** The reply token by token, if log-probabilities were asked for and the server gave them. */
  tokens?: { token: string; logprob: number }[];
}

export interface Llm {
  readonly model: string;
  /** Whether the request and its longest reply fit the model's context. */
  fits(request: LlmRequest<unknown>): boolean;
  /**
   * Gives a reply that the schema accepts, or throws a `ModelError`. Its code is `llm_too_long` when the prompt or
   * the reply was cut, which a smaller request can mend.
   */
  ask<Reply>(request: LlmRequest<Reply>, run: Run): Promise<LlmReply<Reply>>;
}
