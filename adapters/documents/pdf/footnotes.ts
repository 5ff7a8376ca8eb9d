import type { Layout } from "./layout.js";
import { hasCells, type Line, type TextPage } from "./lines.js";
import { overlap } from "./page.js";

/** The footnotes among a page's lines: small type at the foot of a column, under a short rule or after a raised mark. */
export function findFootnotes({ number, height, rules }: TextPage, lines: readonly Line[], layout: Layout): Line[][] {
  const isSmall = (line: Line): boolean => line.size < 0.96 * layout.size;
  const large = lines.filter((line) => !isSmall(line));
  const isAtFoot = (line: Line): boolean =>
    isSmall(line) && !large.some((other) => other.baseline > line.baseline + 1 && overlap(other, line) > 0);
  const isUnderRule = (line: Line): boolean =>
    rules.some(
      ({ left, right, top }) =>
        line.top - top > -2 &&
        line.top - top < line.size &&
        line.left - left > -3 &&
        line.left - left < 25 &&
        right - left > 30 &&
        right - left < 160,
    );
  // The first page's foot also holds the venue and the copyright, with no mark.
  const isNotice = (line: Line): boolean => number === 1 && line.top > 0.82 * height;

  const notes: Line[][] = [];
  lines.forEach((line, index) => {
    const [note, above] = [notes.at(-1), lines[index - 1]];
    if (line.top < 0.4 * height || !isAtFoot(line)) return;
    const underNote =
      above !== undefined &&
      note?.at(-1) === above &&
      line.baseline > above.baseline &&
      line.top - above.bottom < line.size;
    if (line.label !== undefined) notes.push([line]);
    else if (underNote) note.push(line);
    else if ((isUnderRule(line) && !hasCells(line)) || isNotice(line)) notes.push([line]);
  });
  return notes;
}
