// Lets `npm test`, `npm start` and `npm run demo` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const names = Object.keys({ ...dependencies, ...devDependencies });

if (names.some((name) => !existsSync(`node_modules/${name}/package.json`))) {
  console.error("Installing dependencies…");
  // No dependency needs an install script, and the build follows anyway.
  const { status } = spawnSync("npm ci --ignore-scripts --include=dev", { shell: true, stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
