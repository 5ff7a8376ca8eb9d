// Times `benchcard run-card` on growing tables of trials, with every output written. Usage: node bench/run-card.mjs [trials...]
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomNormal, seededRandom } from "../dist/results/statistics/random.js";
import { CLI, coldSettings, folderOf, runNode } from "./measure.mjs";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [250_000, 500_000, 1_000_000];
const REPORT_USAGE =
  "data:text/javascript,process.on('exit',()=>console.error('usage',JSON.stringify(process.resourceUsage())))";

function writeTrials(path, trials, variants) {
  const random = seededRandom(1);
  const eases = Array.from({ length: trials / variants }, () => 2 * randomNormal(random));
  writeFileSync(path, "model,task,item,prompt,temperature,run,correct\n");
  for (let variant = 0; variant < variants; variant++) {
    const setUp = `p${variant % 5},${(Math.floor(variant / 5) % 2) * 0.7},${Math.floor(variant / 10)}`;
    const rows = eases.map(
      (ease, item) => `heron,knots,${item},${setUp},${Number(ease + 0.2 * (variant % 5) > randomNormal(random))}\n`,
    );
    appendFileSync(path, rows.join(""));
  }
}

const path = join(folderOf(), "trials.csv");
for (const variants of [100, 10, 1]) {
  for (const trials of sizes) {
    writeTrials(path, trials, variants);
    const { code, stderr, seconds } = await runNode(["--import", REPORT_USAGE, CLI, "run-card", path], coldSettings());
    if (code !== 0) throw new Error(stderr);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^usage (.*)$/m.exec(stderr)[1]);
    const cpu = (userCPUTime + systemCPUTime) / 1e6;
    console.log(
      `${trials} trials, ${variants} an item: ${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU), ${Math.round(maxRSS / 1024)} MB`,
    );
  }
}
