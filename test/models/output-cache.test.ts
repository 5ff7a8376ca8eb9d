import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OutputCache } from "../../adapters/models/output-cache.js";
import { scratchFolder } from "../support/scratch.js";

const entries = (count, width) =>
  Array.from({ length: count }, (_, at) => [`text ${at}`, new Float32Array(width).fill(at + 0.5)]);
const keysOf = (list) => list.map(([key]) => key);

test("two writers share a file", () => {
  const path = join(scratchFolder(), "new", "cache.bin");
  const all = entries(2000, 3);
  new OutputCache(path, 3).write(all.slice(0, 1200));
  new OutputCache(path, 3).write(all.slice(800));
  expect(new OutputCache(path, 3).read([...keysOf(all), "other"])).toEqual(new Map(all));
});

test("a full file forgets some outputs, and neither grows nor confuses them", () => {
  const path = join(scratchFolder(), "cache.bin");
  const cache = new OutputCache(path, 3, 4096);
  const all = entries(2000, 3);
  cache.write(all);
  const found = cache.read(keysOf(all));
  expect(statSync(path).size).toBeLessThanOrEqual(4096);
  expect(found.size).toBeGreaterThan(100);
  expect(found).toEqual(new Map(all.filter(([key]) => found.has(key))));
});

test("a torn slot is a miss", () => {
  const path = join(scratchFolder(), "cache.bin");
  const cache = new OutputCache(path, 3);
  cache.write(entries(1, 3));
  writeFileSync(path, readFileSync(path).subarray(0, -1));
  expect(cache.read(["text 0"]).size).toBe(0);
});

test("a place that cannot be written to is harmless", () => {
  const cache = new OutputCache(join(scratchFolder({ file: "" }), "file", "cache.bin"), 3);
  cache.write(entries(1, 3));
  expect(cache.read(["text 0"]).size).toBe(0);
});
