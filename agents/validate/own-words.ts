import type { Range } from "../../core/source.js";

const SEPARATOR = /[;,] | (?:and|while|whereas|but|with|versus|vs\.?|compared|than) |\((?![^()]*\))/g;

/** Where the words between two numbers stop belonging to the first. */
function borderBetween(text: string, from: number, to: number): number | undefined {
  const between = text.slice(from, to).replace(/\([^()]*\)/g, (aside) => "_".repeat(aside.length));
  const last = [...between.matchAll(SEPARATOR)].at(-1);
  return last && from + last.index;
}

/** For each number, the words that stand with it. */
export function ownWords(text: string, numbers: Range[]): string[] {
  const borders = numbers.flatMap(({ end }, at) => borderBetween(text, end, numbers[at + 1]?.start ?? end) ?? []);
  return numbers.map(({ start, end }) => {
    const from = borders.findLast((border) => border < start) ?? 0;
    return `${text.slice(from, start)} ${text.slice(
      end,
      borders.find((border) => border >= end),
    )}`;
  });
}
