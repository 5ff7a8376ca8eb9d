// Times `benchcard run-card` on growing tables of trials, with every output written. Usage: node bench/run-card.mjs [trials...]
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { randomNormal, seededRandom } from "../dist/results/statistics/random.js";

const cli = fileURLToPath(new URL("../dist/bin/benchcard.js", import.meta.url));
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

const folder = mkdtempSync(join(tmpdir(), "benchcard-bench-"));
try {
  for (const variants of [100, 10, 1]) {
    for (const trials of sizes) {
      writeTrials(join(folder, "trials.csv"), trials, variants);
      const started = performance.now();
      const { status, stderr } = spawnSync(
        process.execPath,
        ["--import", REPORT_USAGE, cli, "run-card", "trials.csv"],
        { cwd: folder, encoding: "utf8" },
      );
      if (status !== 0) throw new Error(stderr);
      const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^usage (.*)$/m.exec(stderr)[1]);
      const [seconds, cpu] = [(performance.now() - started) / 1e3, (userCPUTime + systemCPUTime) / 1e6];
      console.log(
        `${trials} trials, ${variants} an item: ${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU), ${Math.round(maxRSS / 1024)} MB`,
      );
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
