// Whether time and memory grow no faster than the job.
import { join } from "node:path";
import { benchcard, coldSettings, folderOf, rounded, secondsOf } from "./measure.mjs";
import { cardsFolder, openRig, readPath } from "./service-rig.mjs";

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

const trial = (at) => `heron,knots,${Math.floor(at / 10)},p${at % 10},${Number((at * 7919) % 13 < 8)}`;

/** A thousand reads from a server that holds `count` cards. */
async function readCards(count) {
  const rig = await openRig({ paragraphs: 1 });
  try {
    const call = await rig.serve();
    await rig.start("import", cardsFolder(count));
    const read = async () => {
      for (let at = 0; at < 1000; at += 1) await call(readPath(at, count));
    };
    // A young server is still compiling, which would hide the growth.
    await read();
    await read();
    const seconds = await secondsOf(read);
    return { seconds, megabytes: rig.megabytes() };
  } finally {
    await rig.close();
  }
}

const command = (args, settings) => benchcard(args, coldSettings(settings));

const JOBS = {
  "a paper of 8,000 words": (scale) => command(["generate", folderOf({ "paper.md": paper(30 * scale) })]),
  "24 claims": (scale) => {
    const folder = folderOf({ "claims.jsonl": times(24 * scale, claim).join("\n"), "paper.md": paper(30) });
    return command(["check", join(folder, "claims.jsonl"), "--source", join(folder, "paper.md")]);
  },
  "storing 500 cards": (scale) => command(["import", cardsFolder(500 * scale)], { BENCHCARD_DATA_DIR: folderOf() }),
  "1,000 reads among 500 cards": (scale) => readCards(500 * scale),
  "50,000 result rows": (scale) => {
    const rows = ["model,task,item,prompt,correct", ...times(50_000 * scale, trial)];
    return command(["run-card", join(folderOf({ "trials.csv": rows.join("\n") }), "trials.csv")]);
  },
};

export async function benchGrowth({ only }) {
  const rows = {};
  for (const [name, job] of Object.entries(JOBS)) {
    if (only && !only.some((word) => name.includes(word))) continue;
    const [usual, tenfold] = [await job(1), await job(10)];
    rows[name] = {
      seconds: rounded(usual.seconds, 1),
      MB: usual.megabytes,
      "× 10, seconds": rounded(tenfold.seconds, 1),
      "× 10, MB": tenfold.megabytes,
    };
  }
  console.table(rows);
}
