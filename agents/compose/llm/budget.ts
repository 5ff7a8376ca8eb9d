import type { Run } from "../../../core/run.js";

const MAX_CALLS = 10;
const MAX_INPUT_TOKENS = 30_000;

/** What composing one card may still spend, by the server's own counts. */
export class Budget {
  calls = MAX_CALLS;
  tokens = MAX_INPUT_TOKENS;
  /** Calls made with this run are charged. */
  readonly run: Run;

  constructor(run: Run) {
    this.run = {
      ...run,
      calledLlm: (call) => {
        this.calls -= 1;
        this.tokens -= call.inputTokens;
        run.calledLlm(call);
      },
    };
  }

  /** A malformed reply is asked for again, so there must be room for two calls. */
  covers(promptTokens: number): boolean {
    return this.calls >= 2 && this.tokens >= 2 * promptTokens;
  }
}
