import { splitPath } from "../../../core/card/fields.js";
import type { FieldPath } from "../../../core/card/fields.js";
import { formatCount } from "../../../core/text/phrases.js";

export const fieldAnchor = (field: FieldPath): string => `field-${splitPath(field)[1]}`;

/** The first few of a list, and how many more there are. */
export function firstFew(items: readonly string[], shown = 2): string {
  const more = items.length > shown ? ` +${formatCount(items.length - shown)}` : "";
  return items.slice(0, shown).join(", ") + more;
}

export function bytes(size: number): string {
  if (size < 1000) return `${size} B`;
  return size < 1e6 ? `${Math.round(size / 1000)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}
