import { gaps, type Line } from "./lines.js";
import { overlap, type Box } from "./page.js";

/** Words of one line that belong to one cell. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  line: Line;
}

export interface Column {
  left: number;
  right: number;
}

export const isFigure = (text: string): boolean =>
  (/^[(<>≈∼~+−±$-]{0,2} ?\.?\d[\d.,]*\s?[%kKMB]?(?:$|[ /(±)*↑↓])/.test(text) && !/\p{L}{3}/u.test(text)) ||
  /^(?:[-–—−✓✗×]{1,2}|n\/a)$/i.test(text);

export const middle = ({ left, right }: Column): number => (left + right) / 2;

/** Cuts a line at gaps that are wider than its spaces, and at upright rules. */
export function cutLine(line: Line, uprights: readonly Box[]): Piece[] {
  const spaces = gaps(line);
  const crossing = uprights.filter(({ top, bottom }) => top < line.baseline && bottom > line.top);
  const pieces: Piece[] = [];
  line.words.forEach(({ text, left, right, font }, index) => {
    const [piece, gap = 0] = [pieces.at(-1), spaces[index - 1]];
    const before = line.words[index - 1]?.text ?? "";
    const widest = font.fixed ? 0.9 : isFigure(text) && isFigure(before) && /^\d/.test(text) ? 0.36 : 0.55;
    const ruled = piece && crossing.some((rule) => rule.left > piece.right - 1 && rule.right < left + 1);
    if (piece && gap <= widest && !ruled) Object.assign(piece, { text: `${piece.text} ${text}`, right });
    else pieces.push({ text, left, right, line });
  });
  return pieces;
}

/** The columns that the rows' pieces line up in. A piece across several columns spans them, unless most rows do so. */
export function findColumns(rows: readonly Piece[][]): Column[] {
  const columns: Column[] = [];
  const fullest = [...rows].sort((a, b) => b.length - a.length);
  for (const row of fullest) {
    for (const piece of row) {
      const [column, ...more] = columns.filter((other) => overlap(other, piece) > 0);
      // A title between rows makes no column, and widens none.
      if (row.length === 1 && columns.length > 1 && piece.left > Math.min(...columns.map(({ left }) => left))) continue;
      if (!column) columns.push({ left: piece.left, right: piece.right });
      else if (more.length === 0)
        Object.assign(column, { left: Math.min(column.left, piece.left), right: Math.max(column.right, piece.right) });
    }
  }
  const merged: Column[] = [];
  for (const column of columns.sort((a, b) => a.left - b.left)) {
    const last = merged.at(-1);
    const edge = last ? (last.right + column.left) / 2 : 0;
    const touching = rows.filter((row) => row.some((piece) => overlap(piece, column) > 0));
    const across = touching.filter((row) => row.some(({ left, right }) => left < edge && right > edge)).length;
    const figures = touching.filter((row) =>
      row.some((piece) => overlap(piece, column) > 0 && isFigure(piece.text)),
    ).length;
    if (last && across > touching.length - across && figures < 2) last.right = column.right;
    else merged.push(column);
  }
  return merged;
}

/** The first column that a piece lies in, or else the nearest. */
export function columnOf(piece: Column, columns: readonly Column[]): number {
  const shares = columns.map((column) => overlap(column, piece));
  const first = shares.findIndex((share) => share > 1);
  return first >= 0 ? first : shares.indexOf(Math.max(...shares));
}
