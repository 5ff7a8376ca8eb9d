import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { benchcard } from "./support/cli.js";
import { NO_MODELS } from "./support/models.js";
import { scratchFolder } from "./support/scratch.js";

const CARD = JSON.stringify({ benchmark_details: { name: "Ferns" }, data: { size: "900 questions" } });
const README = "# Ferns\n\nFerns is a benchmark of 400 questions about ferns.\n";

// On macOS the temporary folder is such a link. A junction is the kind that Windows lets anyone make.
test("verify --fix leaves the given card alone when its path leads to the output folder through a link", async () => {
  const cwd = scratchFolder({ "README.md": README, "out/ferns/card.json": CARD });
  symlinkSync(join(cwd, "out", "ferns"), join(cwd, "latest"), "junction");
  await benchcard(["verify", join("latest", "card.json"), "--source", "README.md", "--fix"], { cwd, env: NO_MODELS });
  expect(readFileSync(join(cwd, "out", "ferns", "card.json"), "utf8")).toBe(CARD);
  expect(existsSync(join(cwd, "out", "ferns", "verified", "card.diff"))).toBe(true);
});

test("a card's checked copy is no second card, and is read when it is named", async () => {
  const cwd = scratchFolder({ "README.md": README, "out/ferns/card.json": CARD });
  await benchcard(["verify", "out/ferns/card.json", "--source", "README.md", "--fix"], { cwd, env: NO_MODELS });
  const sizeIn = async (path) =>
    JSON.parse((await benchcard(["export", path, "--format", "sokol-json"], { cwd })).stdout).data.size;
  expect(await Promise.all(["out", "out/ferns", "out/ferns/verified"].map(sizeIn))).toEqual([
    "900 questions",
    "900 questions",
    "400 questions",
  ]);
});

test("a folder that is merely called verified is read", async () => {
  const cwd = scratchFolder({ "cards/verified/ferns.json": CARD });
  expect((await benchcard(["export", "cards", "--format", "csv"], { cwd })).stdout).toContain("900 questions");
});

test("an earlier diff does not stay beside a card that it did not lead to", async () => {
  const cwd = scratchFolder({ "README.md": README, "card.json": CARD });
  const hasDiffAfter = async (...flags) => {
    await benchcard(["verify", "card.json", "--source", "README.md", ...flags], { cwd, env: NO_MODELS });
    return existsSync(join(cwd, "out", "ferns", "card.diff"));
  };
  expect([await hasDiffAfter("--fix"), await hasDiffAfter()]).toEqual([true, false]);
});
