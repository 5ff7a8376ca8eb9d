// Whether time and memory grow no faster than the job.
import { join } from "node:path";
import { benchcard, CLI, coldSettings, folderOf, NO_MODELS, rounded, runNode } from "./measure.mjs";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const section = (at) =>
  `## ${at} Harbour ${at}\n\n${times(12, (line) => `We collected ${100 + at * 12 + line} questions from the logbook of pilot ${line} in harbour ${at}, and two experts checked each answer.`).join(" ")}`;
const paper = (sections) =>
  `# Tides\n\n## Abstract\n\nTides is a benchmark of tide questions.\n\n${times(sections, section).join("\n\n")}`;
const claim = (at) =>
  JSON.stringify({
    id: at,
    claim: `Experts checked the answers from pilot ${at % 12} of harbour ${Math.floor(at / 12)}.`,
  });

const JOBS = {
  "a paper of 8,000 words": (scale) => ["generate", folderOf({ "paper.md": paper(30 * scale) })],
  "24 claims": (scale) => {
    const folder = folderOf({ "claims.jsonl": times(24 * scale, claim).join("\n"), "paper.md": paper(30) });
    return ["check", join(folder, "claims.jsonl"), "--source", join(folder, "paper.md")];
  },
};

export async function benchGrowth() {
  const rows = {};
  for (const [name, argsFor] of Object.entries(JOBS)) {
    const [usual, tenfold] = [
      await benchcard(argsFor(1), coldSettings()),
      await benchcard(argsFor(10), coldSettings()),
    ];
    rows[name] = {
      seconds: rounded(usual.seconds, 1),
      MB: usual.megabytes,
      "× 10, seconds": rounded(tenfold.seconds, 1),
      "× 10, MB": tenfold.megabytes,
    };
  }
  console.table(rows);
}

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
