// Generates the card of the bundled example. Further arguments go to `benchcard generate`.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const args = ["generate", "examples/pantrymath", "--out", "out/pantrymath", ...process.argv.slice(2)];
const cwd = fileURLToPath(new URL("..", import.meta.url));

console.error("PantryMath is an invented benchmark whose paper and README disagree about its size, on purpose.");
console.error(`$ benchcard ${args.join(" ")}`);
const { status } = spawnSync(process.execPath, ["dist/bin/benchcard.js", ...args], { cwd, stdio: "inherit" });
process.exitCode = status ?? 1;
