import type { z } from "zod";
import type { Run } from "../run.js";
import type { Llm } from "./llm.js";

/** A search that the model may make. It changes nothing, and its result is sent back as JSON. */
export interface SearchTool {
  name: string;
  description: string;
  search(query: string): Promise<unknown>;
}

export interface Investigation<Answer> {
  /** Names the calls in the step's record. */
  purpose: string;
  system: string;
  /** The question. It is sent as JSON, so that source text stays data. */
  input: unknown;
  tools: SearchTool[];
  /** An object schema with every key required. */
  schema: z.ZodType<Answer>;
  /** The most calls to the model. The last one must answer, so it takes two to search at all. */
  maxCalls: number;
  /** The most input tokens over all the calls. Each call repeats the results so far, so keep those short. */
  maxInputTokens: number;
  maxOutputTokens: number;
}

export interface ToolAgent {
  /** Gives `undefined` if the model reached no valid answer within its bounds. Throws a `ModelError` as `ask` does. */
  investigate<Answer>(request: Investigation<Answer>, run: Run): Promise<Answer | undefined>;
}

export function usesTools(llm: Llm | undefined): llm is Llm & ToolAgent {
  return llm !== undefined && "investigate" in llm;
}
