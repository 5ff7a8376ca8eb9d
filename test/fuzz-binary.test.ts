import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openZip } from "../results/files/zip.js";
import { FUZZ, FUZZ_TIMEOUT, unlessRefused } from "./support/fuzz.js";
import { projectRoot } from "./support/needs.js";
import { draw, rawPdf, readDocument } from "./support/pdf.js";
import { filesOf } from "./support/results.js";
import { zipOf } from "./support/zip.js";

/** A sound file with a few bytes changed, lost or added. */
function damaged(sample) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0xff, ...Buffer.from("09-. ")));
  const bytes = (count) => fc.array(byte, { minLength: count, maxLength: count });
  const changed = fc.constantFrom(1, 1, 1, 2, 4).chain((count) => fc.tuple(fc.constant(count), bytes(count)));
  const resized = fc.tuple(fc.constantFrom(0, 1, 40, sample.length), fc.array(byte, { maxLength: 2 }));
  const edit = fc.tuple(fc.nat(sample.length - 1), fc.oneof({ arbitrary: changed, weight: 5 }, resized));
  return fc
    .array(fc.noBias(edit), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (file, [at, [lost, added]]) =>
          Buffer.concat([file.subarray(0, at), Buffer.from(added), file.subarray(at + lost)]),
        sample,
      ),
    );
}

const MEMBERS = [
  ["header.json", { eval: { task: "tides", model: "heron" } }],
  ...["C", "I", "C"].map((value, id) => [`samples/${id}_epoch_1.json`, { id, scores: { match: { value } } }]),
];

async function membersOf(bytes) {
  const zip = await openZip(filesOf({ "log.eval": bytes })[0]);
  await zip.checkNames();
  const members = [];
  for (const name of zip.names) members.push([name, await zip.text(name)]);
  return members;
}

test.each([{ compression: "stored" }, { compression: "deflate" }, { compression: "zstandard" }, { zip64: true }])(
  "a damaged archive with %o gives exactly what was put in, or is refused",
  FUZZ_TIMEOUT,
  async (options) => {
    const sample = zipOf(MEMBERS, options);
    const written = MEMBERS.map(([name, value]) => [name, JSON.stringify(value)]);
    expect(await membersOf(sample)).toEqual(written);
    const property = fc.asyncProperty(damaged(sample), (bytes) =>
      unlessRefused(async () => expect(await membersOf(bytes)).toEqual(written)),
    );
    await fc.assert(property, { ...FUZZ, numRuns: 10 * FUZZ.numRuns });
  },
);

const PLAIN_PDF = rawPdf([
  [
    draw(72, 100, "Tides", { font: "B", size: 16 }),
    ...[130, 142, 154].map((top) =>
      draw(72, top, "The \\002nal set holds 1,200 questions about ports.", { font: "L" }),
    ),
    draw(72, 200, "Table 1: Scores."),
    "72 585 200 0.5 re f",
    ...["Model", "Heron", "Tern"].flatMap((name, row) => [
      draw(72, 220 + 12 * row, name),
      draw(200, 220 + 12 * row, `${row}.5`),
    ]),
  ],
]);

test.each([
  ["a plain PDF", PLAIN_PDF],
  ["a compressed PDF", readFileSync(join(projectRoot, "examples", "pantrymath", "paper.pdf"))],
])("%s, however damaged, is read or is refused as damaged", FUZZ_TIMEOUT, async (_, sample) => {
  expect((await readDocument(sample)).text).toContain("Table 1");
  // The reader also reports a parser that crashed or hung, and any error in the layout code. Those must not pass.
  const property = fc.asyncProperty(damaged(sample), async (bytes) => {
    await readDocument(bytes).catch(({ code, message }) => {
      expect(code).toMatch(/^document_(corrupt|scanned|format|empty)$/);
      expect(message).not.toMatch(/Cannot read properties|is not (a function|iterable)|Invalid \w+ length/);
    });
  });
  // Each file takes a process of its own.
  await fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 15) });
});
