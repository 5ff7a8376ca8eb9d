import { baselineOf, byBaseline, columnOf, type Column, type Piece } from "./table-columns.js";

/** Most files draw a row cell by cell, so a row ends where the drawing returns to an earlier column. */
function rowsAsDrawn(pieces: readonly Piece[], columns: readonly Column[]): Piece[][] {
  const rows: Piece[][] = [];
  pieces.forEach((piece, index) => {
    const [row, last] = [rows.at(-1), pieces[index - 1]];
    const [column, lastColumn] = [columnOf(piece, columns), last ? columnOf(last, columns) : 0];
    const step = last ? (piece.line.baseline - last.line.baseline) / piece.line.size : 0;
    const returnsUp = pieces
      .slice(index + 1, index + 30)
      .some((later) => later.line.baseline < piece.line.baseline - 1);
    const wraps = column === lastColumn && step < 1.5 && (column > 0 || returnsUp || /^\p{Ll}/u.test(piece.text));
    if (row && (step < 0.5 || wraps || (column > lastColumn && step < 0.9))) row.push(piece);
    else rows.push([piece]);
  });
  return rows;
}

/** A row starts on a baseline where every column has text, and some column had none on the line before. */
function rowsByPosition(pieces: readonly Piece[], columns: readonly Column[]): Piece[][] {
  const rows: Piece[][] = [];
  const isFull = (line: Piece[]): boolean =>
    new Set(line.map((piece) => columnOf(piece, columns))).size === columns.length;
  byBaseline(pieces).forEach((line, index, all) => {
    const [row, above = []] = [rows.at(-1), all[index - 1]];
    const apart = !isFull(above) || baselineOf(line) - baselineOf(above) > 1.5 * (line[0]?.line.size ?? 0);
    if (row && !(isFull(line) && apart)) row.push(...line);
    else rows.push([...line]);
  });
  return rows;
}

/** The rows between two rules of a table whose cells are wrapped text. `pieces` are in the order of drawing. */
export function textRows(pieces: readonly Piece[], columns: readonly Column[], ruled: boolean): Piece[][] {
  const order = pieces.map((piece) => columnOf(piece, columns));
  const lines = byBaseline(pieces).length;
  if (lines > 12 && order.every((column, index) => column >= (order[index - 1] ?? 0)))
    return rowsByPosition(pieces, columns);
  const rows = rowsAsDrawn(pieces, columns);
  const isThin = (row: Piece[]): boolean =>
    new Set(row.map((piece) => columnOf(piece, columns))).size <= columns.length / 2;
  return ruled && lines <= 12 && rows.filter((row) => !isThin(row)).length <= 1 ? [[...pieces]] : rows;
}
