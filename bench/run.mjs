// The main figures of docs/benchmarks.md, in one run: npm run bench [-- PART...] [--only NAME,NAME]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { benchCards } from "./cards.mjs";
import { benchGrowth } from "./growth.mjs";
import { benchLimits } from "./limits.mjs";
import { benchLongLines } from "./long-lines.mjs";
import { CLI, median, rounded, runNode } from "./measure.mjs";
import { benchPeers } from "./peers.mjs";

async function benchStart() {
  const [bare, help] = [[], []];
  for (let round = 0; round < 21; round += 1) {
    bare.push((await runNode(["-e", "0"])).seconds);
    help.push((await runNode([CLI, "--help"])).seconds);
  }
  const [node, ours] = [bare, help].map((times) => rounded(median(times) * 1000, 0));
  console.table({ "--help": { "node, ms": node, "benchcard, ms": ours, ratio: rounded(ours / node) } });
}

const PARTS = {
  start: benchStart,
  cards: benchCards,
  peers: benchPeers,
  growth: benchGrowth,
  lines: benchLongLines,
  limits: benchLimits,
};
const NEED_DATA = ["cards", "peers"];

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
const shared = new URL("../../shared/", import.meta.url);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name))
    throw new Error(`There is no part "${name}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  console.log(`\n${name}`);
  if (NEED_DATA.includes(name) && !existsSync(shared))
    console.log("Skipped: the reference data in ../shared is absent.");
  else await PARTS[name]({ shared, only: values.only?.split(",") });
}
