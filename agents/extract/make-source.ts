import { createHash } from "node:crypto";
import type { Source } from "../../core/source.js";

export type SourceParts = Omit<Source, "sha256" | "revision" | "pages" | "facts"> & Partial<Source>;

export function makeSource(parts: SourceParts): Source {
  const sha256 = createHash("sha256").update(parts.text).digest("hex");
  return { revision: null, pages: [], facts: [], ...parts, sha256 };
}
