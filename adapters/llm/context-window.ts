import { estimateTokens } from "../../core/text/tokens.js";
import { type ChatRequest, promptOf } from "./wire.js";

/** What a chat template adds. */
const TEMPLATE_TOKENS = 48;
/** No server cuts a prompt to less, so a smaller count is a placeholder. */
const SMALLEST_CUT = 200;
const STATED_SIZE = /(?:context length is|model length of|context size \(|"n_ctx":|limit of) ?(\d{3,})/;

export const promptTokens = (request: ChatRequest): number => estimateTokens(promptOf(request)) + TEMPLATE_TOKENS;

/** The model's context: as configured at first, then as small as the server has shown it to be. */
export class ContextWindow {
  private longestPrompt = Infinity;

  constructor(private size: number) {}

  /** The tokens that are left for a reply. */
  roomAfter(request: ChatRequest): number {
    const prompt = promptTokens(request);
    return prompt > this.longestPrompt ? 0 : this.size - prompt;
  }

  /** Learns from the server's refusal of a request that was too long. */
  noteOverflow(request: ChatRequest, complaint: string): void {
    this.size = Math.min(this.size, Number(STATED_SIZE.exec(complaint)?.[1] ?? Infinity));
    if (this.roomAfter(request) >= request.max_tokens) this.longestPrompt = Math.floor(promptTokens(request) * 0.75);
  }

  /**
   * Whether the server counted too few tokens to have read the whole prompt: fewer than it has words, or just the
   * power of two, such as 4,096, that contexts come in.
   */
  noteCut(request: ChatRequest, counted: number): boolean {
    const words = promptOf(request).match(/[\p{L}\p{N}\p{M}]+/gu)?.length ?? 0;
    const isRound = counted >= 1024 && Number.isInteger(Math.log2(counted)) && promptTokens(request) > counted;
    if (counted < SMALLEST_CUT || (counted >= words * 0.9 && !isRound)) return false;
    this.longestPrompt = Math.min(this.longestPrompt, counted);
    return true;
  }
}
