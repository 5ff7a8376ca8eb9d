import type { Layout } from "./layout.js";
import { gaps, shareIn, type Line } from "./lines.js";

export interface Heading {
  level: 2 | 3;
  lines: Line[];
}

const NUMBER = /^((?:\d{1,2}|[A-Z]|[IVX]{1,4})(?:\.\d{1,2}){0,3})\.? [\p{Lu}\d“"]/u;
const USUAL =
  /^(?:abstract|introduction|references|bibliography|acknowledge?ments?|appendix|appendices|supplementary materials?|limitations|conclusions?|ethics statement|ethical considerations|broader impacts?)$/i;

export const isReferences = (heading: string): boolean =>
  /^(?:[\dIVX]+\.? )?(?:references|bibliography|works cited)$/i.test(heading);

const isBold = (line: Line): boolean =>
  line.words.every(({ font, text }) => font.bold || font.maths || font.fixed || !/\p{L}/u.test(text)) &&
  shareIn(line, "bold") > 0.3;

/** The heading that starts at `lines[index]`, if one does. */
export function headingAt(lines: readonly Line[], index: number, layout: Layout): Heading | undefined {
  const [above, line] = [lines[index - 1], lines[index]];
  if (!line || line.words.length > 16 || !/\p{L}{2}/u.test(line.text) || line.size < 0.88 * layout.size)
    return undefined;
  if (above && layout.follows(line, above) && !isBold(above)) return undefined;
  const number = NUMBER.exec(line.text)?.[1];
  if (
    gaps(line)
      .slice(number ? 1 : 0)
      .some((gap) => gap > 1.5)
  )
    return undefined;

  const large = line.size > 1.07 * layout.size;
  const bold = isBold(line);
  // In plain type, only the wide space after the number sets a heading apart from a sentence that starts with one.
  const setOff =
    number !== undefined &&
    (gaps(line)[0] ?? 0) > 0.75 &&
    layout.startsAtMargin(line) &&
    (number.includes(".") || line.words.length < 8) &&
    !/[.,;:]$/.test(line.text);
  const capitals =
    number !== undefined && /^[IVX]+\. /.test(line.text) && line.words.length < 8 && !line.text.endsWith(".");
  const usual = USUAL.test(line.text) && /^\p{Lu}/u.test(line.text);
  if (!large && !bold && !setOff && !capitals && !usual) return undefined;

  const own = [line];
  for (const next of lines.slice(index + 1, index + 3)) {
    const hangs = number !== undefined && Math.abs(next.left - (line.words[1]?.left ?? 0)) < 1 && next.words.length < 8;
    if (
      usual ||
      !layout.follows(next, own.at(-1) ?? line) ||
      !(large || (bold ? isBold(next) : hangs)) ||
      (NUMBER.test(next.text) && (gaps(next)[0] ?? 0) > 0.6)
    )
      break;
    own.push(next);
  }
  const numbered =
    number !== undefined && (/\d/.test(number) || (gaps(line)[0] ?? 0) > 0.45 || line.text.startsWith(`${number}.`));
  if (numbered && layout.isBodySize(line) && !layout.startsAtMargin(line) && !capitals) return undefined;
  if (numbered)
    return { level: number.includes(".") || (!large && !capitals && !/^\d+$/.test(number)) ? 3 : 2, lines: own };
  if (usual) return { level: 2, lines: own };
  const last = own.at(-1) ?? line;
  if (/[.,;:]$/.test(last.text) || !/^[\p{Lu}\d]/u.test(line.text)) return undefined;
  if (large) return bold || layout.startsAtMargin(line) ? { level: 2, lines: own } : undefined;
  // A bold line that fills its column is the start of a run-in heading.
  return layout.startsAtMargin(line) && layout.isBodySize(line) && !layout.endsAtMargin(last)
    ? { level: 3, lines: own }
    : undefined;
}
