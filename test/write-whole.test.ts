import { readdirSync, readFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeFilesWhole, writeWhole } from "../adapters/files/write-whole.js";
import { scratchFolder } from "./support/scratch.js";

// Only Windows refuses to rename an open file, so its answer is played here.
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});

test("a file that another program holds for a moment is still replaced", async () => {
  const path = join(scratchFolder({ "a.txt": "old" }), "a.txt");
  rename.mockRejectedValueOnce(Object.assign(new Error("held"), { code: "EPERM", syscall: "rename" }));
  await writeWhole(path, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});

test("the file that cannot be replaced is the one named, and no draft stays", async () => {
  const folder = scratchFolder({ "a/taken.txt": "" });
  const writing = writeFilesWhole(["a", "b"].map((name) => [join(folder, name), "text"]));
  await expect(writing).rejects.toThrow(`Could not write ${join(folder, "a")} (`);
  expect(readdirSync(folder)).toEqual(["a"]);
});
