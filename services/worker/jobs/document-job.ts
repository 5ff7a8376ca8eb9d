import { InputError } from "../../../core/errors.js";
import type { Attempt } from "../attempt.js";

export async function runDocumentJob({ job }: Attempt): Promise<void> {
  throw new InputError(`This build cannot make a ${job.type}.`, { code: "unsupported" });
}
