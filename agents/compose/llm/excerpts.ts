import type { Statement } from "../../../core/corpus.js";
import { givesOrders } from "../../../core/text/instructions.js";

const LONGEST_HEADING = 80;

interface Excerpt {
  from: string;
  sentences: Record<number, string>;
}

function placeOf({ source, headings }: Statement): string {
  const heading = headings.at(-1);
  return heading && !givesOrders(heading) ? `${source}: ${heading.slice(0, LONGEST_HEADING)}` : source;
}

/** The statements that the model has been shown. It cites them by number, so every quote is the source's own. */
export class Excerpts {
  private readonly shown: Statement[] = [];

  show(statements: Statement[]): Excerpt[] {
    const excerpts: Excerpt[] = [];
    for (const statement of statements) {
      const from = placeOf(statement);
      const last = excerpts.at(-1);
      const excerpt: Excerpt = last?.from === from ? last : { from, sentences: {} };
      if (excerpt !== last) excerpts.push(excerpt);
      excerpt.sentences[this.shown.indexOf(statement) + 1 || this.shown.push(statement)] = statement.text;
    }
    return excerpts;
  }

  cited(numbers: number[]): Statement[] {
    return [...new Set(numbers)].flatMap((number) => this.shown[number - 1] ?? []);
  }
}
