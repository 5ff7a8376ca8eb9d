import type { LineJoiner } from "./line-joiner.js";
import type { Line } from "./lines.js";
import { enclose, overlap, type Box } from "./page.js";
import { columnOf, cutLine, findColumns, isFigure, type Column, type Piece } from "./table-columns.js";
import { baselineOf, headerLength, mergeHeader } from "./table-header.js";

/** For each column, the pieces in its cell. */
type Row = Piece[][];

function byBaseline(pieces: readonly Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  for (const piece of [...pieces].sort((a, b) => a.line.baseline - b.line.baseline)) {
    const row = rows.at(-1);
    if (row && piece.line.baseline - baselineOf(row) < 0.3 * piece.line.size) row.push(piece);
    else rows.push([piece]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** The level rules that cross most of the table, from the top down. Some programs draw a rule cell by cell. */
function longRules(rules: readonly Box[], table: Box): Box[] {
  const lengths = new Map<number, number>();
  for (const rule of rules)
    lengths.set(Math.round(rule.top), (lengths.get(Math.round(rule.top)) ?? 0) + Math.max(0, overlap(rule, table)));
  return rules
    .filter(
      (rule) =>
        rule.right - rule.left > 5 && (lengths.get(Math.round(rule.top)) ?? 0) > 0.93 * (table.right - table.left),
    )
    .sort((a, b) => a.top - b.top);
}

function toRow(pieces: readonly Piece[], columns: readonly Column[]): Row {
  const row: Row = columns.map(() => []);
  for (const piece of pieces) row[columnOf(piece, columns)]?.push(piece);
  return row;
}

/** In a table of figures, a row is a baseline. Names that wrap, or stand beside several rows, are put with their rows. */
function figureRows(band: Piece[][], columns: readonly Column[]): Row[] {
  const hasFigures = (row: Piece[]): boolean => row.some(({ text }) => isFigure(text));
  const anchors = band.filter(hasFigures);
  if (anchors.length === 0) return band.map((row) => toRow(row, columns));
  const labels = band.flat().filter((piece) => columnOf(piece, columns) === 0);
  const named = anchors.every((row) => row.some((piece) => columnOf(piece, columns) === 1 && !isFigure(piece.text)));
  const stacked = labels.every(
    (label, index) =>
      index === 0 || label.line.baseline - (labels[index - 1]?.line.baseline ?? 0) < 1.4 * label.line.size,
  );
  const offGrid = labels.some((label) => !anchors.some((row) => row.includes(label)));
  const group =
    named && anchors.length > 1 && labels.length < anchors.length && (labels.length === 1 || (stacked && offGrid))
      ? labels
      : [];

  const rows = band.map((row) => row.filter((piece) => !group.includes(piece)));
  const kept = new Set(rows);
  for (const [index, row] of rows.entries()) {
    const [first] = row;
    if (!first) kept.delete(row);
    if (!first || hasFigures(row)) continue;
    const distance = (other: Piece[]): number =>
      Math.abs((other.find(({ text }) => isFigure(text))?.line.baseline ?? Infinity) - first.line.baseline) /
      first.line.size;
    const nearest = rows
      .slice(Math.max(0, index - 3), index + 4)
      .filter(hasFigures)
      .sort((a, b) => distance(a) - distance(b))[0];
    const above = rows.slice(0, index).findLast(hasFigures);
    const wraps =
      above &&
      distance(above) < 2.6 &&
      (/^[\p{Ll}(]/u.test(first.text) || above.some(({ text }) => /\p{L}-$/u.test(text)));
    const host =
      nearest && distance(nearest) < 0.85
        ? nearest
        : wraps && first.line.words[0]?.font === above[0]?.line.words[0]?.font
          ? above
          : undefined;
    if (!host) continue;
    host.push(...row);
    kept.delete(row);
  }
  return [...kept].map((row) => {
    const pieces = [...(hasFigures(row) ? group : []), ...row].sort((a, b) =>
      Math.round((a.line.baseline - b.line.baseline) / 3),
    );
    // A title between rows goes in the first cell, wherever it is centred.
    return row.length === 1 && !hasFigures(row)
      ? columns.map((_, index) => (index === 0 ? row : []))
      : toRow(pieces, columns);
  });
}

/** In a table of text, cells wrap. The file draws them one by one, so a row ends where it returns to an earlier column. */
function textRows(pieces: readonly Piece[], columns: readonly Column[]): Row[] {
  const rows: Piece[][] = [];
  pieces.forEach((piece, index) => {
    const [row, last] = [rows.at(-1), pieces[index - 1]];
    const [column, lastColumn] = [columnOf(piece, columns), last ? columnOf(last, columns) : 0];
    const step = last ? (piece.line.baseline - last.line.baseline) / piece.line.size : 0;
    const beside = pieces.slice(index + 1, index + 30).some((later) => later.line.baseline < piece.line.baseline - 1);
    const wraps = column === lastColumn && step < 1.5 && (column > 0 || beside || /^\p{Ll}/u.test(piece.text));
    if (row && (step < 0.5 || wraps || (column > lastColumn && step < 0.9))) row.push(piece);
    else rows.push([piece]);
  });
  return rows.map((row) => toRow(row, columns));
}

/** A table's cells, header row first, from the positions of its words and rules. Undefined if it has no columns. */
export function readTable(lines: readonly Line[], rules: readonly Box[], joiner: LineJoiner): string[][] | undefined {
  const uprights = rules.filter(({ left, right }) => right - left < 3);
  const pieces = lines.flatMap((line) => cutLine(line, uprights));
  const rows = byBaseline(pieces);
  const long = longRules(rules, enclose(lines));
  const head = headerLength(rows, long);
  const body = rows.slice(head);
  const inBody = findColumns(body);
  // A header cell that lies over nothing and heads no others is an empty column.
  const extra = (rows[head - 1] ?? []).filter(
    (piece) => (rows[head - 1]?.length ?? 0) > inBody.length && !inBody.some((column) => overlap(column, piece) > -2),
  );
  const columns = [...inBody, ...extra.map(({ left, right }) => ({ left, right }))].sort((a, b) => a.left - b.left);
  if (columns.length < 2 || body.length === 0) return undefined;

  const bands = new Map<number, Piece[][]>();
  for (const row of body) {
    const band = long.filter(({ top }) => top < baselineOf(row)).length;
    bands.set(band, [...(bands.get(band) ?? []), row]);
  }
  const ofFigures = body.filter((row) => row.some(({ text }) => isFigure(text))).length > 0.55 * body.length;
  const cells = [...bands.values()].flatMap((band) => {
    const own = new Set(band.flat());
    return ofFigures
      ? figureRows(band, columns)
      : textRows(
          pieces.filter((piece) => own.has(piece)),
          columns,
        );
  });
  const cellText = (cell: Piece[]): string =>
    joiner.join(byBaseline(cell).map((row) => row.map(({ text }) => text).join(" ")));
  return [mergeHeader(rows.slice(0, head), columns, rules, joiner), ...cells.map((row) => row.map(cellText))];
}
