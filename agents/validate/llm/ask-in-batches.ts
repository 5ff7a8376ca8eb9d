import { ModelError } from "../../../core/errors.js";
import type { Llm, LlmReply, LlmRequest } from "../../../core/ports/llm.js";
import type { Run } from "../../../core/run.js";

export interface BatchJob<Item, Reply> {
  items: Item[];
  batchSize: number;
  request(batch: Item[]): LlmRequest<Reply>;
  /** What the user loses if the LLM fails, as the end of a sentence. */
  loss: string;
}

/** Asks about a few items at a time, halving a batch that is too long. A batch that fails is a warning. */
export async function askInBatches<Item, Reply>(
  { items, batchSize, request, loss }: BatchJob<Item, Reply>,
  llm: Llm,
  run: Run,
): Promise<{ batch: Item[]; reply: LlmReply<Reply> }[]> {
  const waiting = Array.from({ length: Math.ceil(items.length / batchSize) }, (_, at) =>
    items.slice(at * batchSize, (at + 1) * batchSize),
  );
  const answered = [];
  const warn = (problem: string): void => run.warn({ code: "llm_failed", message: `${problem} As a result, ${loss}.` });
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    try {
      const asked = request(batch);
      if (llm.fits(asked)) {
        answered.push({ batch, reply: await llm.ask(asked, run) });
        continue;
      }
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.code !== "llm_too_long") {
        warn(error.message);
        continue;
      }
    }
    const half = Math.ceil(batch.length / 2);
    if (batch.length > 1) waiting.unshift(batch.slice(0, half), batch.slice(half));
    else warn(`The context of ${llm.model} is too short for some claims and their evidence.`);
  }
  return answered;
}
