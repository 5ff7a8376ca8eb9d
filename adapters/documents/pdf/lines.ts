import { commonest } from "./commonest.js";
import type { Box, Font, Glyph, Page } from "./page.js";

export interface Word {
  text: string;
  left: number;
  right: number;
  font: Font;
}

/** Words that the file draws one after another on a baseline: a line of a column, or a row of a table. */
export interface Line extends Box {
  page: number;
  text: string;
  words: Word[];
  baseline: number;
  size: number;
  /** The raised mark that it starts with, as a footnote does. */
  label?: string;
  /** The footnote marks that were taken out of it. */
  marks: string[];
}

export interface TextPage extends Omit<Page, "glyphs" | "graphics"> {
  lines: Line[];
  graphics: { box: Box; lines: Line[] }[];
}

/** The narrowest gap between words, in ems. */
const WORD_GAP = 0.13;
// prettier-ignore
const ACCENTS: Record<string, string> = {
  "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306", "˙": "\u0307",
  "¨": "\u0308", "˚": "\u030A", "˝": "\u030B", "ˇ": "\u030C", "¸": "\u0327", "˛": "\u0328",
};
const FOOTNOTE_MARK = /^[\d,*∗⋆†‡§¶♠♣♥♦♡♢◇◊⋄•]+$/u;
const SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function splitAtBaselines(glyphs: readonly Glyph[]): Glyph[][] {
  const runs: Glyph[][] = [];
  let anchor: Glyph | undefined;
  for (const glyph of glyphs) {
    const run = runs.at(-1);
    const em = Math.max(glyph.size, anchor?.size ?? 0);
    const shift = Math.abs(glyph.baseline - (anchor?.baseline ?? Infinity));
    const step = glyph.left - (run?.at(-1)?.right ?? 0);
    // A superscript or subscript touches its neighbour. Across a gap, a shifted glyph is another cell's.
    if (run && anchor && step > -1.5 * em && shift < (step > em && glyph.size > 0.85 * em ? 0.25 : 0.62) * em) {
      run.push(glyph);
      if (glyph.size > anchor.size * 1.1) anchor = glyph;
    } else {
      runs.push([glyph]);
      anchor = glyph;
    }
  }
  return runs;
}

/** TeX draws an accent as a glyph of its own, over or under its letter. */
function composeAccents(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((accent, index) => {
    const combining = ACCENTS[accent.text];
    if (!combining) return true;
    const middle = (accent.left + accent.right) / 2;
    const letter = [glyphs[index + 1], glyphs[index - 1]].find(
      (other) => other && other.left < middle && middle < other.right,
    );
    if (letter) letter.text = (letter.text.replace("ı", "i") + combining).normalize("NFC");
    return !letter;
  });
}

/** Small capitals are drawn as capitals of a smaller size; the author wrote them in lower case. */
function lowerSmallCapitals(glyphs: Glyph[]): void {
  const isCapital = ({ text }: Glyph): boolean => /^\p{Lu}+$/u.test(text);
  const isSmall = (glyph: Glyph, full: Glyph): boolean =>
    isCapital(glyph) &&
    Math.abs(glyph.size / full.size - 0.79) < 0.07 &&
    Math.abs(glyph.baseline - full.baseline) < 0.3;
  const wholeLine = !glyphs.some(({ text }) => /\p{Ll}/u.test(text));
  let full: Glyph | undefined;
  glyphs.forEach((glyph, index) => {
    if (!wholeLine && glyph.left - (glyphs[index - 1]?.right ?? 0) > WORD_GAP * glyph.size) full = undefined;
    if (full && isSmall(glyph, full)) Object.assign(glyph, { text: glyph.text.toLowerCase(), size: full.size });
    else if (isCapital(glyph)) full = glyph;
  });
}

/** What a raised run adds to the word before it: an exponent or an ordinal's ending, but not a footnote mark. */
function raisedText(raised: string, base: Word | undefined): string {
  const isPower = base !== undefined && /^[−-]?\d+$/.test(raised) && /(?:^|[\s(×·=])(?:10|2|[A-Za-z])$/.test(base.text);
  if (isPower) return raised.replace(/[−-]/, "⁻").replace(/\d/g, (digit) => SUPERSCRIPT_DIGITS.charAt(Number(digit)));
  return FOOTNOTE_MARK.test(raised) ? "" : raised;
}

function toLine(run: Glyph[], page: number): Line[] {
  const glyphs = composeAccents(run);
  lowerSmallCapitals(glyphs);
  const largest = glyphs.reduce((most, { size, font }) => Math.max(most, font.maths ? 0 : size), 0);
  const main = glyphs.filter(({ size }) => size > 0.8 * largest);
  const size = commonest(main, (glyph) => Math.round(glyph.size * 10) / 10) ?? 0;
  const baseline = commonest(main, (glyph) => Math.round(glyph.baseline * 10) / 10) ?? 0;
  const isRaised = (glyph?: Glyph): boolean =>
    !!glyph && glyph.size < 0.87 * size && glyph.baseline < baseline - 0.2 * size;

  const words: Word[] = [];
  const marks: string[] = [];
  let label: string | undefined;
  let edge = -Infinity;
  let afterMark = false;
  for (let index = 0; index < glyphs.length; index += 1) {
    const glyph = glyphs[index] as Glyph;
    const apart = glyph.spaced || glyph.left - edge > WORD_GAP * size || (afterMark && /^[\p{L}\d]/u.test(glyph.text));
    const word = apart ? undefined : words.at(-1);
    let { text, right } = glyph;
    if (isRaised(glyph)) {
      for (; isRaised(glyphs[index + 1]); index += 1) {
        text += glyphs[index + 1]?.text;
        right = glyphs[index + 1]?.right ?? right;
      }
      const kept = raisedText(text, word);
      if (kept === "" && words.length === 0) label = text;
      else if (kept === "") marks.push(...text.split(","));
      text = kept;
    }
    if (word) Object.assign(word, { text: word.text + text, right: Math.max(word.right, right) });
    else if (text !== "") words.push({ text, left: glyph.left, right, font: glyph.font });
    // Opening brackets and quotes are often in another font than their word.
    if (word && !/[\p{L}\d]/u.test(word.text.slice(0, 3).slice(0, -1)) && word.text.length <= 3) word.font = glyph.font;
    afterMark = text === "";
    edge = right;
  }
  if (words.length === 0) return [];
  const text = words.map((word) => word.text).join(" ");
  const box = { left: glyphs[0]?.left ?? 0, right: edge, top: baseline - 0.75 * size, bottom: baseline + 0.22 * size };
  return [{ page, text, words, baseline, size, label, marks, ...box }];
}

export function readLines({ glyphs, graphics, ...page }: Page): TextPage {
  const onPage = ({ left, baseline }: Glyph): boolean =>
    left >= 0 && left <= page.width && baseline >= 0 && baseline <= page.height;
  const linesOf = (all: Glyph[]): Line[] =>
    splitAtBaselines(all.filter(onPage)).flatMap((run) => toLine(run, page.number));
  return {
    ...page,
    lines: linesOf(glyphs),
    graphics: graphics.map(({ box, glyphs }) => ({ box, lines: linesOf(glyphs) })),
  };
}

/** The gap before each word but the first, in ems. */
export function gaps({ words, size }: Line): number[] {
  return words.slice(1).map((word, index) => (word.left - (words[index]?.right ?? 0)) / size);
}

/** Whether it has a gap that is far wider than its spaces, as between cells. */
export function hasCells(line: Line): boolean {
  const all = gaps(line);
  const narrowest = Math.min(...all);
  return (
    all.some((gap) => gap > 1.3 && (gap > 1.8 * narrowest || all.length < 3)) ||
    (all.length >= 2 && narrowest > 0.65 && /\d/.test(line.text))
  );
}

/** The share of its characters that are in a font of the given kind. */
export function shareIn(line: Line, kind: "bold" | "italic" | "fixed" | "maths"): number {
  const count = (words: Word[]): number => words.reduce((sum, word) => sum + word.text.length, 0);
  return count(line.words.filter((word) => word.font[kind])) / count(line.words);
}
