import type { Statement } from "../../../core/corpus.js";
import { FIRST_PERSON } from "../../read/naming.js";

/**
 * A paper opens by describing its field. These are the sentences of its abstract and introduction that come before
 * their paragraph turns to the makers' own work.
 */
export function findBackground(statements: Statement[], paper: string | undefined, target: RegExp): Set<Statement> {
  const turned = new Set<number>();
  const background = new Set<Statement>();
  for (const statement of statements) {
    const { source, section, block, text } = statement;
    if (source !== paper || (section !== "abstract" && section !== "introduction")) continue;
    if (target.test(text) || FIRST_PERSON.test(text) || /\b[Tt]h(?:e|is) (?:data ?set|benchmark)\b/.test(text))
      turned.add(block);
    if (!turned.has(block)) background.add(statement);
  }
  return background;
}
