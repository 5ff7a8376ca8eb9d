import type { Corpus } from "../../../core/corpus.js";
import type { SizeFact, Span } from "../../../core/source.js";
import { capitalise, formatCount, joinList } from "../../../core/text/phrases.js";
import { cellNumber, tablesOf, type Table } from "../../read/tables.js";
import { witnessOf } from "../../read/witness.js";
import { entry, type Entry } from "../entries.js";

const MOST_PARTS = 12;

interface Part {
  label: string;
  count: number;
  span: Span;
}

function part(label = "", cell: string | undefined, span: Span): Part[] {
  const count = cellNumber(cell)?.value;
  return count !== undefined && label !== "" && !/^(?:total|all|train(?:ing)?|dev|validation|test)$/i.test(label)
    ? [{ label, count, span }]
    : [];
}

function linesOf({ headers, rows }: Table): Part[][] {
  const across = rows.map((statement) =>
    statement.row.cells.flatMap((cell, at) => (at > 0 ? part(headers[at], cell, statement) : [])),
  );
  const down = headers.map((_, at) =>
    rows.flatMap((statement) => part(statement.row.cells[0], statement.row.cells[at], statement)),
  );
  return [...across, ...down];
}

/** A table's row or column that adds up to the total divides it, and keeps the table's own labels for the parts. */
export function tabledParts(corpus: Corpus, total: SizeFact): Entry[] {
  const parts = tablesOf(corpus.statements.filter(({ source }) => source === total.source))
    .flatMap(linesOf)
    .find(
      (line) =>
        line.length > 1 && line.length <= MOST_PARTS && line.reduce((sum, { count }) => sum + count, 0) === total.count,
    );
  if (!parts) return [];
  const list = joinList(parts.map(({ label, count }) => `${formatCount(count)} for ${label}`));
  return [entry(`${capitalise(witnessOf(corpus, total))} gives ${list}.`, ...new Set(parts.map(({ span }) => span)))];
}
