import type { LineJoiner } from "./line-joiner.js";
import { overlap, type Box } from "./page.js";
import { columnOf, isFigure, middle, type Column, type Piece } from "./table-columns.js";

const MAX_HEADER_LINES = 6;

export const baselineOf = (row: readonly Piece[]): number => row[0]?.line.baseline ?? 0;

/** How many of a table's rows are its header: those above its first inner rule, or else above its first figures. */
export function headerLength(rows: readonly Piece[][], longRules: readonly Box[]): number {
  const rule = longRules.find(({ top }) => top > baselineOf(rows[0] ?? []));
  const ruled = rule ? rows.filter((row) => baselineOf(row) < rule.top).length : rows.length;
  const hasFigures = (row: Piece[]): boolean =>
    row.length > 1 && row.filter(({ text }) => isFigure(text)).length >= row.length / 2;
  const worded = rows.findIndex(hasFigures);
  if (ruled < rows.length && ruled <= MAX_HEADER_LINES) {
    // A full rule may also part a row of groups from the row of names under it.
    const names = rows[ruled] ?? [];
    const fuller = names.length > Math.max(...rows.slice(0, ruled).map((row) => row.length));
    if (fuller && worded === ruled + 1) return worded;
    return worded > 0 && rows.slice(0, ruled).filter(hasFigures).length > 1 ? worded : ruled;
  }
  return worded > 1 && worded <= 3 && (rows[worded - 1]?.length ?? 0) > 1 ? worded : 1;
}

/** The columns under a header cell that has another header row below it. */
function spanOf(
  piece: Piece,
  row: readonly Piece[],
  below: readonly Piece[],
  columns: readonly Column[],
  rules: readonly Box[],
): number[] {
  const indexes = [...columns.keys()];
  const within = (box: Column): number[] =>
    indexes.filter(
      (index) =>
        overlap(columns[index] as Column, box) > 0.5 * ((columns[index]?.right ?? 0) - (columns[index]?.left ?? 0)),
    );
  const others = row.filter((other) => other !== piece);
  const underline = rules.find(
    (rule) =>
      rule.right - rule.left > 5 &&
      rule.top > piece.line.baseline &&
      rule.top < piece.line.baseline + piece.line.size &&
      rule.left < middle(piece) &&
      rule.right > middle(piece) &&
      !others.some((other) => overlap(rule, other) > 0),
  );
  if (underline && within(underline).length > 0 && within(underline).length < columns.length) return within(underline);

  // Otherwise it is centred over its columns, and its neighbours bound them.
  const own = columnOf(piece, columns);
  const names = below.map(({ text }) => text);
  const repeats = new Set(names).size < names.length;
  const uprights = rules.filter(
    (rule) =>
      rule.right - rule.left < 3 &&
      rule.top < piece.line.baseline + 2 * piece.line.size &&
      rule.bottom > piece.line.top,
  );
  const free = indexes.filter((index) => {
    const column = columns[index] as Column;
    const distance = (other: Piece): number => Math.abs(middle(other) - middle(column));
    const parted = uprights.some(
      (rule) => rule.top < piece.line.baseline && (rule.left - middle(piece)) * (rule.left - middle(column)) < 0,
    );
    return (
      (index > 0 || own === 0) &&
      !parted &&
      below.some((name) => overlap(name, column) > 0) &&
      !others.some((other) => overlap(other, column) > 0 && distance(other) < distance(piece))
    );
  });
  const covered = indexes.filter((index) => overlap(columns[index] as Column, piece) > 1);
  const runs = free.flatMap((from) =>
    free
      .filter(
        (to) =>
          to >= from &&
          from <= own + (covered.length ? 0 : 1) &&
          to >= (covered.at(-1) ?? own - 1) &&
          free.indexOf(to) - free.indexOf(from) === to - from,
      )
      .map((to) => ({ from, to })),
  );
  const centred = runs.filter(
    ({ from, to }) =>
      Math.abs(((columns[from]?.left ?? 0) + (columns[to]?.right ?? 0)) / 2 - middle(piece)) < 0.9 * piece.line.size,
  );
  const isGroup = ({ from, to }: { from: number; to: number }): boolean => {
    const under = below
      .filter((name) => middle(name) > (columns[from]?.left ?? 0) - 2 && middle(name) < (columns[to]?.right ?? 0) + 2)
      .map(({ text }) => text);
    return new Set(under).size === under.length;
  };
  const alone =
    covered.length === 1 &&
    centred.some(({ from, to }) => from === to) &&
    !repeats &&
    uprights.length === 0 &&
    row.length > below.length / 3;
  const taken = (run: { from: number; to: number }): boolean =>
    others.some((other) =>
      [run.from, run.to].some(
        (index) =>
          Math.abs(middle(other) - middle(columns[index] as Column)) <
          0.6 * Math.abs(middle(piece) - middle(columns[index] as Column)),
      ),
    );
  const best = alone
    ? undefined
    : centred.filter((run) => isGroup(run) && !taken(run)).sort((a, b) => b.to - b.from - (a.to - a.from))[0];
  return best ? indexes.slice(best.from, best.to + 1) : covered.length > 0 ? covered : [own];
}

/** One name for each column, from however many rows the header has: "Overall" over "Test" gives "Overall Test". */
export function mergeHeader(
  rows: readonly Piece[][],
  columns: readonly Column[],
  rules: readonly Box[],
  joiner: LineJoiner,
): string[] {
  const names = columns.map((): string[] => []);
  rows.forEach((row, index) => {
    const below = rows.slice(index + 1).flat();
    const lowest = rows.slice(index + 1).sort((a, b) => b.length - a.length)[0] ?? [];
    for (const piece of row) {
      const covered = [...columns.keys()].filter(
        (at) =>
          overlap(columns[at] as Column, piece) >
          0.4 * Math.min(piece.right - piece.left, (columns[at]?.right ?? 0) - (columns[at]?.left ?? 0)),
      );
      const heads = below.some(
        (name) =>
          overlap(name, piece) > -2 * piece.line.size &&
          name.line.baseline - piece.line.baseline > 0.7 * piece.line.size,
      );
      const span = heads
        ? spanOf(piece, row, lowest, columns, rules)
        : covered.length > 0
          ? covered
          : [columnOf(piece, columns)];
      for (const at of span) names[at]?.push(piece.text);
    }
  });
  return names.map((parts) => joiner.join(parts));
}
