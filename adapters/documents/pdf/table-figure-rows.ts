import { overlap } from "./page.js";
import { columnOf, hasFigures, isFigure, middle, widthOf, type Column, type Piece } from "./table-columns.js";

/** The baseline of a row's figures, where its names may have wrapped above and below them. */
const levelOf = (row: readonly Piece[]): number =>
  (row.find(({ text }) => isFigure(text)) ?? row[0])?.line.baseline ?? 0;

/** The name in the first column that stands for all of a band's rows, if there is one. It may wrap, or be turned. */
function groupLabel(band: readonly Piece[][], columns: readonly Column[], ruled: boolean): Piece[] {
  const rows = band.filter(hasFigures);
  const labels = band.flat().filter((piece) => columnOf(piece, columns) === 0);
  const isWord = (piece: Piece): boolean => columnOf(piece, columns) === 1 && !isFigure(piece.text);
  const isTitle = labels.length === 1 && band[0]?.length === 1 && band[0][0] === labels[0] && !labels[0]?.line.turned;
  if (isTitle || rows.length < 2 || labels.length >= rows.length || !(ruled || rows.every((row) => row.some(isWord))))
    return [];
  const steps = labels
    .slice(1)
    .map((label, index) => (label.line.baseline - (labels[index]?.line.baseline ?? 0)) / label.line.size);
  const offGrid = labels.some((label) => !rows.some((row) => row.includes(label)));
  return labels.length === 1 || (offGrid && steps.every((step) => step < 1.4)) ? labels : [];
}

/** The rows that a baseline's pieces belong to, if they make no row of their own. */
function hostsOf(
  row: Piece[],
  above: Piece[] | undefined,
  below: Piece[] | undefined,
  columns: readonly Column[],
): Piece[][] {
  const [first] = row;
  if (!first) return [];
  const distance = (other?: Piece[]): number =>
    other ? Math.abs(levelOf(other) - levelOf(row)) / first.line.size : Infinity;
  const hasRoom = (other: Piece[] = []): boolean =>
    !other.some((piece) => row.some((own) => columnOf(own, columns) === columnOf(piece, columns)));
  // A cell that is centred between two rows spans both.
  if (above && below && Math.max(distance(above), distance(below)) < 0.85 && hasRoom(above) && hasRoom(below))
    return [above, below];
  if (hasFigures(row)) return [];
  const nearest = distance(above) <= distance(below) ? above : below;
  if (nearest && distance(nearest) < 0.85) return [nearest];
  const cell = above?.find((piece) => overlap(piece, first) > 0);
  if (
    !above ||
    !cell ||
    first.line.baseline - Math.max(...above.map(({ line }) => line.baseline)) > 1.4 * first.line.size
  )
    return [];
  const sameType = cell.words[0]?.font.name === first.words[0]?.font.name;
  const carriesOn = /^[\p{Ll}(]/u.test(first.text) || /\p{L}-$/u.test(cell.text);
  return (columnOf(first, columns) > 0 ? Math.abs(cell.left - first.left) < 1 : sameType && carriesOn) ? [above] : [];
}

/** A lone figure that is centred over all the columns of figures, and under none of them, holds for each. */
function spreadFigure(row: Piece[], columns: readonly Column[]): Piece[] {
  const [name, figure, ...more] = row;
  const [first, last] = [columns[1], columns.at(-1)];
  if (!name || !figure || !first || !last || more.length > 0 || columns.length < 3 || !isFigure(figure.text))
    return row;
  const centred = Math.abs(middle(figure) - (first.left + last.right) / 2) < figure.line.size;
  const inColumn = columns.some((column) => overlap(column, figure) > 0.7 * widthOf(figure));
  return centred && !inColumn ? [name, ...columns.slice(1).map((column) => ({ ...figure, ...column }))] : row;
}

/** A name that is given once, at the top of a run of rows, holds for all of them. */
function fillDown(rows: Piece[][], columns: readonly Column[]): Piece[][] {
  const cell = (row: Piece[], column: number): Piece[] => row.filter((piece) => columnOf(piece, columns) === column);
  const data = rows.filter(hasFigures);
  const hasSecondName = data.every((row) => cell(row, 1).length > 0) && data.some((row) => !hasFigures(cell(row, 1)));
  if (!hasSecondName || cell(data[0] ?? [], 0).length === 0) return rows;
  let name: Piece[] = [];
  return rows.map((row) => {
    if (cell(row, 0).length === 0) return hasFigures(row) ? [...name, ...row] : row;
    name = hasFigures(row) ? cell(row, 0) : [];
    return row;
  });
}

/**
 * The rows between two rules of a table of figures. Each baseline with figures is one, and takes the names that wrap
 * around it or span it. `ruled` says that rules part the table into many such bands.
 */
export function figureRows(band: readonly Piece[][], columns: readonly Column[], ruled: boolean): Piece[][] {
  const wrapsOnly =
    band.filter(hasFigures).length === 1 &&
    band.length > 1 &&
    (band[0]?.length ?? 0) > 1 &&
    band[0] &&
    hasFigures(band[0]);
  if (ruled && wrapsOnly) return [band.flat()];
  const group = groupLabel(band, columns, ruled);
  const rows = band.map((row) => row.filter((piece) => !group.includes(piece))).filter((row) => row.length > 0);
  const kept: Piece[][] = [];
  rows.forEach((row, index) => {
    const hosts = hostsOf(row, kept.findLast(hasFigures), rows.slice(index + 1, index + 4).find(hasFigures), columns);
    hosts.forEach((host) => host.push(...row));
    if (hosts.length === 0) kept.push(row);
  });
  return fillDown(
    kept.map((row) => (hasFigures(row) ? [...group, ...spreadFigure(row, columns)] : row)),
    columns,
  );
}
