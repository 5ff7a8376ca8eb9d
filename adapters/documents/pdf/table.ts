import type { LineJoiner } from "./line-joiner.js";
import { withWords, type Line } from "./lines.js";
import { enclose, overlap, type Box } from "./page.js";
import {
  baselineOf,
  byBaseline,
  columnOf,
  cutAtColumns,
  cutLine,
  findColumns,
  hasFigures,
  middle,
  widthOf,
  type Column,
  type Piece,
} from "./table-columns.js";
import { figureRows } from "./table-figure-rows.js";
import { headerLength, mergeHeader } from "./table-header.js";
import { textRows } from "./table-text-rows.js";
import type { Word } from "./words.js";

/** Cells by row. The first row is the header, whose cells are empty if the table has none. */
export type Cells = string[][];

/** Past this, the lines are a chart or a grid of labels. */
const MAX_COLUMNS = 60;

/** The level rules that cross most of the table, from the top down. Some programs draw a rule cell by cell. */
function longRules(rules: readonly Box[], table: Box): Box[] {
  const lengths = new Map<number, number>();
  const level = rules.filter((rule) => widthOf(rule) > 5);
  for (const rule of level)
    lengths.set(Math.round(rule.top), (lengths.get(Math.round(rule.top)) ?? 0) + Math.max(0, overlap(rule, table)));
  return level
    .filter(({ top }) => (lengths.get(Math.round(top)) ?? 0) > 0.93 * widthOf(table))
    .sort((a, b) => a.top - b.top);
}

/** Turned names that stand side by side start at slightly different heights, but are one row. */
function levelTurned(lines: readonly Line[]): Line[] {
  const turned = lines.filter((line) => line.turned);
  const levelled: Line[] = [];
  for (const line of lines) {
    const beside = line.turned ? turned.filter(({ top, bottom }) => top < line.bottom && bottom > line.top) : [];
    const lowest = Math.max(...beside.map(({ baseline }) => baseline));
    const level =
      beside.length >= 3
        ? lines.find((other) => !other.turned && other.baseline <= lowest && other.baseline > lowest - other.size)
        : undefined;
    const last = levelled.at(-1);
    // A turned name's second line stands right beside its first.
    if (
      last?.turned &&
      beside.length >= 3 &&
      line.size < last.size &&
      Math.abs(line.left - last.right) < 0.6 * last.size
    ) {
      levelled[levelled.length - 1] = withWords(last, [
        { ...(last.words[0] as Word), text: `${last.text} ${line.text}`, right: line.right },
      ]);
    } else levelled.push(beside.length >= 3 ? { ...line, baseline: level?.baseline ?? lowest } : line);
  }
  return levelled;
}

/** The body's columns, and an empty one for each name in the header that lies over none. */
function columnsOf(names: readonly Piece[], body: readonly Piece[][]): Column[] {
  const filled = findColumns(body);
  const empty =
    names.length > filled.length
      ? names.filter((name) => !name.line.turned && !filled.some((column) => overlap(column, name) > -2))
      : [];
  return [...filled, ...empty.map(({ left, right }) => ({ left, right }))].sort((a, b) => a.left - b.left);
}

/** The body's rows, read band by band between the long rules. */
function bodyRows(pieces: readonly Piece[], columns: readonly Column[], long: readonly Box[]): Piece[][] {
  const bands: Piece[][] = [];
  for (const piece of pieces) (bands[long.filter(({ top }) => top < piece.line.baseline).length] ??= []).push(piece);
  const baselines = byBaseline(pieces);
  const ruled = bands.filter(Boolean).length >= 3;
  const ofFigures = baselines.filter(hasFigures).length > 0.55 * baselines.length;
  return bands.flatMap((band) =>
    ofFigures ? figureRows(byBaseline(band), columns, ruled) : textRows(band, columns, ruled),
  );
}

function toCells(row: readonly Piece[], columns: readonly Column[], joiner: LineJoiner): string[] {
  const cells = columns.map((): Piece[] => []);
  // A title between rows goes in the first cell, wherever it is centred.
  const centre = ((columns[0]?.left ?? 0) + (columns.at(-1)?.right ?? 0)) / 2;
  const isTitle =
    row.length === 1 &&
    !hasFigures(row) &&
    row.every((piece) => Math.abs(middle(piece) - centre) < 1.5 * piece.line.size);
  for (const piece of row) cells[isTitle ? 0 : columnOf(piece, columns)]?.push(piece);
  return cells.map((cell) => joiner.join(byBaseline(cell).map((line) => line.map(({ text }) => text).join(" "))));
}

/** A table that is too wide for its page is folded, and names its columns again. Each fold is a table of its own. */
function unfold(header: string[], rows: readonly Piece[][], cellsOf: (row: Piece[]) => string[]): Cells[] {
  const tables: Cells[] = [[header]];
  const isData = (row: Piece[] = []): boolean => row.length > 1 && hasFigures(row.slice(-1));
  const mostlyFigures = rows.filter(isData).length > 0.55 * rows.length && header.length > 2;
  rows.forEach((row, index) => {
    const renames =
      mostlyFigures &&
      !hasFigures(row) &&
      row.length >= 0.66 * header.length &&
      isData(rows[index - 1]) &&
      isData(rows[index + 1]);
    if (renames) tables.push([cellsOf(row)]);
    else tables.at(-1)?.push(cellsOf(row));
  });
  return tables;
}

/** Reads a table from the positions of its words and rules. Gives none if they make no columns. */
export function readTables(lines: readonly Line[], rules: readonly Box[], joiner: LineJoiner): Cells[] {
  const uprights = rules.filter((rule) => widthOf(rule) < 3);
  const pieces = levelTurned(lines).flatMap((line) => cutLine(line, uprights));
  const box = enclose(lines);
  const long = longRules(rules, box);
  const [first = [], ...rest] = byBaseline(pieces);
  const isRuledOff = long.some(({ top }) => top > baselineOf(first) && top < baselineOf(rest[0] ?? []));
  const titled =
    first.length === 1 &&
    isRuledOff &&
    !hasFigures(rest[0] ?? []) &&
    first.every((piece) => Math.abs(middle(piece) - middle(box)) < 2 * piece.line.size);
  const rows = titled ? rest : [first, ...rest];

  const head = rows.slice(0, headerLength(rows, long));
  const inBody = new Set(rows.slice(head.length).flat());
  const columns = columnsOf(head.at(-1) ?? [], rows.slice(head.length));
  if (columns.length < 2 || columns.length > MAX_COLUMNS || inBody.size === 0) return [];
  const recut = (own: readonly Piece[]): Piece[] => own.flatMap((piece) => cutAtColumns(piece, columns));
  const body = bodyRows(recut(pieces.filter((piece) => inBody.has(piece))), columns, long);
  const header = mergeHeader(head.map(recut), columns, rules, joiner);
  return unfold(header, titled ? [first, ...body] : body, (row) => toCells(row, columns, joiner));
}
