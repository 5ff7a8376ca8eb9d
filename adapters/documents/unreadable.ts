import { SourceError } from "../../core/errors.js";

/** Why a document cannot be read, in words that finish the sentence "Cannot read x: …". */
export class Unreadable extends Error {
  constructor(
    readonly code: string,
    problem: string,
  ) {
    super(problem);
  }

  about(name: string): SourceError {
    return new SourceError(`Cannot read ${name}: ${this.message}`, { code: this.code });
  }
}
