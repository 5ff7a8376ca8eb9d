import { expect, test } from "vitest";
import { benchcard } from "./support/cli.js";

test.each([
  ["report-card", "--subtopic", ""],
  ["leaderboard", "--range", "=1:10"],
  ["run-card", "--half-width", "3"],
])("%s names a wrong %s as the user wrote it", async (command, flag, value) => {
  const { code, stderr } = await benchcard([command, "scores.csv", flag, value]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`error: ${flag} is wrong`)]);
});
