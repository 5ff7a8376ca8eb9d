import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { oneLine, storable } from "../../core/text/clean.js";
import { decodeText } from "../../core/text/decode.js";
import { MAX_CLAIM_LENGTH } from "./atom.js";

export const MAX_CLAIMS_BYTES = 256 * 2 ** 20;
const LONGEST_DOCUMENT = 2_000_000;

export interface ClaimToCheck {
  id: string | number;
  claim: string;
  /** The claim is judged against this text alone. */
  document?: string;
}

const lineSchema = z.object({
  id: z.union([z.string(), z.number()], '"id" must be text or a number').nullish(),
  claim: z
    .string('it needs a "claim" that is text')
    .trim()
    .min(1, '"claim" is empty')
    .max(MAX_CLAIM_LENGTH, `"claim" is longer than the limit of ${MAX_CLAIM_LENGTH} characters`),
  document: z
    .string('"document" must be text')
    .max(LONGEST_DOCUMENT, `"document" is longer than the limit of ${LONGEST_DOCUMENT} characters`)
    .nullish(),
});

function fieldsOf(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key.trim().toLowerCase(), member]));
  } catch {
    return undefined;
  }
}

/** Reads lines of `{id, claim, document?}`. A claim with no id gets its line's number. */
export function readClaims(content: Uint8Array, name: string): ClaimToCheck[] {
  const claims = decodeText(content)
    .split("\n")
    .flatMap((line, at): ClaimToCheck[] => {
      if (line.trim() === "") return [];
      const fields = fieldsOf(line);
      const { data, error } = lineSchema.safeParse(fields);
      if (data)
        return [{ id: data.id ?? at + 1, claim: oneLine(storable(data.claim)), document: data.document ?? undefined }];
      const problem = fields ? error.issues[0]?.message : "it is not a JSON object";
      const example = '{"id": "c1", "claim": "It has 800 questions."}';
      throw new InputError(
        `Cannot read line ${at + 1} of ${name}: ${problem}. Write one claim a line, as in ${example}`,
        { code: "claims_invalid" },
      );
    });
  if (claims.length === 0)
    throw new InputError(`${name} holds no claims. Write one JSON object a line.`, { code: "claims_invalid" });
  return claims;
}
