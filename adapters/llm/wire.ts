import { z } from "zod";

export interface ChatMessage {
  role: string;
  content?: unknown;
}

/** The body of a chat completion request, before it is fitted to what the server accepts. */
export interface ChatRequest {
  messages: ChatMessage[];
  max_tokens: number;
  response_format?: object;
  logprobs?: boolean;
  tools?: object[];
}

const textParts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((parts) => parts.map(({ text }) => text ?? "").join(""));

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    role: z.literal("assistant").catch("assistant"),
    content: z.union([z.string(), textParts]).nullish(),
    refusal: z.string().nullish(),
    reasoning: z.unknown().optional(),
    reasoning_content: z.unknown().optional(),
    tool_calls: z.array(z.unknown()).nullish(),
  }),
  logprobs: z
    .object({ content: z.array(z.object({ token: z.string(), logprob: z.number() })) })
    .optional()
    .catch(undefined),
});

export const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z
    .object({
      prompt_tokens: z.int().nonnegative(),
      completion_tokens: z.int().nonnegative(),
      completion_tokens_details: z.object({ reasoning_tokens: z.number() }).optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});
export type Completion = z.infer<typeof completionSchema>;

export function textOf({ content, ...rest }: ChatMessage): string {
  return typeof content === "string" && content ? content : JSON.stringify({ content, ...rest });
}

/** Everything in a request that the model reads. */
export function promptOf({ messages, tools }: ChatRequest): string {
  return [...messages.map(textOf), tools ? JSON.stringify(tools) : ""].join("\n");
}
