import { commonest } from "./commonest.js";
import { hasCells, type Line } from "./lines.js";

const EDGE_TOLERANCE = 2.6;

/** The positions that many of the values share. */
function edges(values: number[]): number[] {
  const found: number[] = [];
  let rest = values;
  for (;;) {
    const edge = commonest(rest, Math.round);
    const others = rest.filter((value) => Math.abs(value - (edge ?? 0)) > EDGE_TOLERANCE);
    if (edge === undefined || rest.length - others.length < Math.max(3, Math.min(60, 0.08 * values.length)))
      return found;
    found.push(edge);
    rest = others;
  }
}

/** How a document sets its running text. */
export class Layout {
  readonly size: number;
  /** From one baseline to the next, in ems. */
  readonly leading: number;
  private readonly lefts: number[];
  private readonly rights: number[];

  constructor(lines: readonly Line[]) {
    const long = lines.filter((line) => line.words.length >= 5 && !hasCells(line));
    // Long appendices and reference lists are often in smaller type, so the first pages count for more.
    const weight = (line: Line): number => line.text.length * (line.page <= 6 ? 5 : 1);
    this.size = commonest(long.length > 0 ? long : lines, (line) => line.size, weight) ?? 10;
    const body = long.filter((line) => this.isBodySize(line));
    const steps = body.map((line, index) => (line.baseline - (body[index - 1]?.baseline ?? Infinity)) / this.size);
    this.leading =
      commonest(
        steps.filter((step) => step > 0.9 && step < 2.6),
        (step) => Math.round(step * 50) / 50,
      ) ?? 1.2;
    this.lefts = edges(body.map((line) => line.left));
    this.rights = edges(body.map((line) => line.right));
  }

  isBodySize({ size }: Line): boolean {
    return Math.abs(size - this.size) < 0.04 * this.size;
  }

  startsAtMargin({ left }: Line): boolean {
    return this.lefts.some((edge) => Math.abs(left - edge) <= EDGE_TOLERANCE);
  }

  endsAtMargin({ right }: Line): boolean {
    return this.rights.some((edge) => Math.abs(right - edge) <= EDGE_TOLERANCE + 1);
  }

  /** Whether it looks like a line of running text, rather than a part of a table or a figure. */
  isProse(line: Line): boolean {
    if (!this.isBodySize(line) || hasCells(line) || line.words.length < 4) return false;
    return this.startsAtMargin(line) || (this.endsAtMargin(line) && line.words.length >= 6);
  }

  /** Whether `line` is set directly under `above`, as the next line of a paragraph is. */
  follows(line: Line, above: Line): boolean {
    const step = (line.baseline - above.baseline) / line.size;
    const sameSize =
      Math.abs(line.size - above.size) < 0.06 * line.size ||
      line.words.every(({ font }) => font.fixed) !== above.words.every(({ font }) => font.fixed);
    return (
      line.page === above.page &&
      sameSize &&
      step > 0.7 &&
      step < this.leading + 0.2 &&
      line.left < above.right &&
      above.left < line.right + 2 * line.size
    );
  }
}
