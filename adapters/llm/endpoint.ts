import { setTimeout as sleep } from "node:timers/promises";
import { ModelError } from "../../core/errors.js";
import type { Pacer } from "../../core/ports/pacer.js";
import type { Run } from "../../core/run.js";
import { estimateTokens } from "../../core/text/tokens.js";
import type { ChatModel, Connection } from "./chat-model.js";
import { ContextWindow, promptTokens } from "./context-window.js";
import { Dialect } from "./dialect.js";
import { ADVICE, type Failure, readFailure } from "./failure.js";
import { type ChatRequest, type Completion, completionSchema, textOf } from "./wire.js";

export interface EndpointOptions extends Connection {
  contextTokens: number;
  timeoutMs: number;
  /** The least time between two requests. */
  intervalMs: number;
  pacer: Pacer;
}

const RETRIES: Partial<Record<Failure["code"], number>> = { llm_busy: 3, llm_unreachable: 1 };
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** The jobs of a batch share a signal, so a server that was given up on gets another chance after this long. */
const GIVEN_UP_MS = 300_000;
const REASON_CHARACTERS = 240;

function showsThinking({ choices: [{ message }], usage }: Completion): boolean {
  const hidden = usage?.completion_tokens_details?.reasoning_tokens;
  return Boolean(hidden || message.reasoning || message.reasoning_content || /^\s*<think>/.test(message.content ?? ""));
}

/** An OpenAI-compatible server. Every request to it passes here, to be paced, retried, checked and counted. */
export class Endpoint {
  readonly context: ContextWindow;
  private readonly dialect = new Dialect();
  /** By the job's signal, which all its steps share. */
  private readonly givenUp = new WeakMap<AbortSignal, { error: ModelError; at: number }>();
  private chat?: Promise<ChatModel>;

  constructor(readonly options: EndpointOptions) {
    this.context = new ContextWindow(options.contextTokens);
  }

  /** A whole reply to the whole prompt, or a `ModelError`. */
  async complete(purpose: string, request: ChatRequest, run: Run): Promise<Completion> {
    const allowedThinking = this.dialect.thinks;
    const completion = await this.persist(purpose, request, run);
    const [{ finish_reason: finish, message }] = completion.choices;
    const counted = completion.usage?.prompt_tokens ?? 0;
    if (this.context.noteCut(request, counted)) {
      throw this.error("llm_too_long", `cut a prompt to ${counted} tokens`, ADVICE.llm_too_long);
    }
    if (message.refusal || finish === "content_filter") {
      throw this.error(
        "llm_refused",
        `refused to answer (${this.quote(message.refusal ?? "content filter")})`,
        "Try another model.",
      );
    }
    this.dialect.thinks ||= showsThinking(completion);
    if (finish !== "length") return completion;
    if (this.dialect.thinks && !allowedThinking) return this.complete(purpose, request, run);
    throw this.error(
      "llm_too_long",
      "reached the token limit in the middle of a reply",
      "Try a larger model or context.",
    );
  }

  private async persist(purpose: string, request: ChatRequest, run: Run): Promise<Completion> {
    for (let retries = 0; ;) {
      const earlier = this.givenUp.get(run.signal);
      if (earlier && Date.now() - earlier.at < GIVEN_UP_MS) throw earlier.error;
      const body = this.dialect.body(request, this.context.roomAfter(request));
      const outcome = await this.send(body, run.signal);
      if ("choices" in outcome || outcome.status)
        this.record(purpose, request, "choices" in outcome ? outcome : undefined, run);
      if ("choices" in outcome) return outcome;

      const { code, complaint, reason, waitMs = FIRST_WAIT_MS * 2 ** retries } = outcome;
      if (code === "llm_rejected" && this.dialect.concede(body, complaint)) continue;
      if (retries++ < (RETRIES[code] ?? 0) && waitMs <= LONGEST_WAIT_MS) {
        await sleep(waitMs, undefined, { signal: run.signal });
        continue;
      }
      const error = this.error(code, `gave no answer (${this.quote(reason)})`, ADVICE[code]);
      if (code === "llm_too_long") this.context.noteOverflow(request, complaint);
      else if (code !== "llm_rejected") this.givenUp.set(run.signal, { error, at: Date.now() });
      throw error;
    }
  }

  private async send(body: object, signal: AbortSignal): Promise<Completion | Failure> {
    const { url, pacer, intervalMs, timeoutMs } = this.options;
    const chat = await (this.chat ??= import("./chat-model.js").then(({ ChatModel }) => new ChatModel(this.options)));
    if (intervalMs > 0) await pacer.wait(`llm:${new URL(url).host}`, intervalMs, signal);
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const completion = completionSchema.safeParse(await chat.post(body, AbortSignal.any([signal, deadline])));
      return (
        completion.data ?? {
          code: "llm_unreachable",
          status: 200,
          reason: "what came was not a chat completion",
          complaint: "",
        }
      );
    } catch (error) {
      signal.throwIfAborted();
      return deadline.aborted
        ? { code: "llm_timeout", reason: `${timeoutMs / 1000} s passed`, complaint: "" }
        : readFailure(error);
    }
  }

  /** A server that reports no usage is charged our estimate, so that budgets still hold. */
  private record(purpose: string, request: ChatRequest, completion: Completion | undefined, run: Run): void {
    const [system = "", ...rest] = request.messages.map(textOf);
    const reply = completion ? textOf(completion.choices[0].message) : null;
    run.calledLlm({
      purpose,
      system,
      prompt: rest.join("\n\n"),
      reply,
      inputTokens: completion ? (completion.usage?.prompt_tokens ?? promptTokens(request)) : 0,
      outputTokens: completion?.usage?.completion_tokens ?? estimateTokens(reply ?? ""),
    });
    if (completion) run.usedModel("llm", this.options.model);
  }

  /** Servers have been known to repeat the key in an error, and this text ends up in reports. */
  private quote(text: string): string {
    const { key } = this.options;
    return (key ? text.replaceAll(key, "[key]") : text)
      .slice(0, REASON_CHARACTERS)
      .replace(/\s+/g, " ")
      .replace(/\.$/, "");
  }

  private error(code: string, problem: string, advice: string): ModelError {
    const { model, url } = this.options;
    const retryable = ["llm_busy", "llm_unreachable", "llm_timeout"].includes(code);
    return new ModelError(`The LLM ${model} at ${new URL(url).host} ${problem}. ${advice}`, { code, retryable });
  }
}
