// Whether any reader slows down more than in step with the length of a line.
import { join } from "node:path";
import { CLI, coldSettings, folderOf, NO_MODELS, rounded, runNode } from "./measure.mjs";

/** Pieces that, repeated, make a careless regular expression try again from every place. */
const PIECES = [
  "a",
  "A",
  "1",
  " ",
  "1,",
  "1.",
  "a-",
  "Aa ",
  "a, ",
  "(",
  "(a ",
  "[",
  "[a](",
  "<a ",
  "*a ",
  "_",
  "|",
  "http://a",
  "We use ",
  "10 questions ",
  "A et al. ",
  "It is. ",
];

/** One line of each piece, as a README and as a card to verify, at two lengths. A linear reader's ratio is at most 4. */
export async function benchLongLines({ only }) {
  const rows = {};
  for (const piece of only ?? PIECES) {
    const run = async (command, length) => {
      const line = `Tides has ${piece.repeat(length / piece.length)} tides.`;
      const card = JSON.stringify({ benchmark_details: { name: "Tides", overview: line } });
      const folder = folderOf({
        "in/README.md": `# Tides\n\nTides is a test.\n\n${command === "generate" ? line : ""}`,
        "card.json": card,
      });
      const args =
        command === "generate" ? [join(folder, "in")] : [join(folder, "card.json"), "--benchmark", join(folder, "in")];
      const { seconds, code } = await runNode([CLI, command, ...args], coldSettings(NO_MODELS), 20);
      return code === null ? Infinity : rounded(seconds, 1);
    };
    rows[JSON.stringify(piece)] = {
      "README 100 kB, s": await run("generate", 100_000),
      "400 kB, s": await run("generate", 400_000),
      "card 100 kB, s": await run("verify", 100_000),
    };
  }
  console.table(rows);
}
