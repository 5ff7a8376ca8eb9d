import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { testEnvironment } from "../support/cli.js";
import { LOCAL_MODELS, MODELS, NO_MODELS } from "../support/models.js";
import { describeWith, projectRoot } from "../support/needs.js";
import { scratchFolder } from "../support/scratch.js";
import { client, dataFolder, startProcess } from "../support/service.js";

const INSTALLS = {
  lack:
    !process.env.BENCHCARD_TEST_INSTALLS &&
    "BENCHCARD_TEST_INSTALLS is not set (it needs git, the npm registry and minutes)",
};
const PROGRAM = `import { createCardTools, generateCard, loadEnvironment, type Report } from "benchcard";

const tools = createCardTools(loadEnvironment());
const report: Report = (await generateCard({ benchmark: "node_modules/benchcard/examples/pantrymath" }, tools)).report;
// @ts-expect-error The declarations are real: a verdict is no number.
const verdict: number | undefined = report.claims[0]?.verdict;
console.log(report.id, verdict);
await tools.close();
`;

/** As in a user's own shell, without the settings that `npm test` hands down. */
const ownShell = (settings) =>
  Object.fromEntries(
    Object.entries(testEnvironment(settings)).filter(([name]) => !/^(npm_(?!config_registry)|NODE_ENV)/.test(name)),
  );

async function run(command, args, cwd, settings = {}) {
  const options = { cwd, env: ownShell(settings), maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(command, args, options)).stdout;
}

async function tarball() {
  const folder = scratchFolder();
  const name = await run("npm", ["pack", "--silent", "--pack-destination", folder], projectRoot);
  return join(folder, name.trim().split("\n").at(-1));
}

describeWith([INSTALLS, MODELS], "a plain npm install", () => {
  test.each([
    ["the tarball", tarball],
    ["a git URL", () => `git+${pathToFileURL(projectRoot)}`],
  ])("of %s gives the command, the web app and the typed library", { timeout: 900_000 }, async (_, spec) => {
    const app = scratchFolder({ "package.json": '{ "type": "module" }', "main.ts": PROGRAM });
    await run("npm", ["install", await spec()], app);
    const bin = join(app, "node_modules", ".bin", "benchcard");

    await run(bin, ["generate", "node_modules/benchcard/examples/pantrymath"], app, LOCAL_MODELS);
    const report = JSON.parse(readFileSync(join(app, "out", "pantrymath", "report.json"), "utf8"));
    expect([report.warnings, report.models.embedder]).toEqual([[], "Xenova/all-MiniLM-L6-v2"]);

    const env = ownShell({ ...NO_MODELS, BENCHCARD_DATA_DIR: await dataFolder() });
    const server = await startProcess(bin, ["serve", "--port", "0"], { cwd: app, env }, /http:\/\/[\d.]+:\d+/);
    const api = client(server.match[0]);
    const [, script] = /src="([^"]+\.js)"/.exec((await api.get("/", undefined, { accept: "text/html" })).body);
    expect([(await api.get(script)).status, (await api.get("/readyz")).status]).toEqual([200, 200]);
    await server.stop();

    const types = ["--types", "node", "--typeRoots", join(projectRoot, "node_modules", "@types")];
    const tsc = join(projectRoot, "node_modules", "typescript", "bin", "tsc");
    await run(process.execPath, [tsc, "--strict", "--module", "nodenext", "--skipLibCheck", ...types, "main.ts"], app);
    expect(await run(process.execPath, ["main.js"], app, NO_MODELS)).toBe("pantrymath supported\n");
  });
});
