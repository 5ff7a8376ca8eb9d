import type { Card } from "./card/card.js";
import type { FieldPath } from "./card/fields.js";
import type { Span } from "./source.js";

/** Where the composer says a statement came from. The validator looks there first, but takes nothing on trust. */
export interface Citation {
  field: FieldPath;
  /** A sentence or list item, exactly as the card has it. */
  statement: string;
  spans: Span[];
}

/** A card that has been written and not yet checked. */
export interface Draft {
  card: Card;
  citations: Citation[];
}
