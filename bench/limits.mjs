// Each stated limit, passed by a wide margin, with 512 MB of heap and a minute: how soon is it refused, and how?
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { CLI, coldSettings, folderOf, NO_MODELS, rounded, runNode } from "./measure.mjs";

const MIB = 2 ** 20;

function pdfOf(pages) {
  const kids = Array.from({ length: pages }, (_, at) => at + 3);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages}/Kids[${kids.map((id) => `${id} 0 R`).join(" ")}]>>`,
    ...kids.map(() => "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]>>"),
  ];
  return `%PDF-1.4\n${objects.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<</Root 1 0 R>>\n%%EOF`;
}

function aliasBomb() {
  const level = (at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}*a${at}]`;
  return `---\na0: &a0 [x]\n${Array.from({ length: 12 }, (_, at) => level(at)).join("\n")}\n---\n`;
}

/** A zip file whose one entry is 600 MiB of spaces. */
function zipBomb() {
  const [name, size] = [Buffer.from("header.json"), 600 * MIB];
  const data = deflateRawSync(Buffer.alloc(size, " "));
  const record = (signature, length, words) => {
    const bytes = Buffer.alloc(length);
    bytes.writeUInt32LE(signature);
    for (const [at, value] of Object.entries(words)) bytes.writeUInt32LE(value, Number(at));
    return bytes;
  };
  const local = [record(0x04034b50, 30, { 8: 8, 18: data.length, 22: size, 26: name.length }), name, data];
  const central = [record(0x02014b50, 46, { 10: 8, 20: data.length, 24: size, 28: name.length }), name];
  const end = record(0x06054b50, 22, { 8: 0x10001, 12: 46 + name.length, 16: 30 + name.length + data.length });
  return Buffer.concat([...local, ...central, end]);
}

const nested = (key) => `{"${key}":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;

const CASES = {
  "PDF of 150 MiB": ["generate", "paper.pdf", () => Buffer.alloc(150 * MIB, "%PDF-1.4\n")],
  "PDF of 5,000 pages": ["generate", "paper.pdf", () => pdfOf(5000)],
  "YAML aliases, 10^12": ["generate", "README.md", aliasBomb],
  "text of 40 MiB": ["generate", "README.md", () => "tide ".repeat(8 * MIB)],
  "card nested 200,000 deep": ["verify", "card.json", () => nested("benchmark_details")],
  "claim nested 200,000 deep": ["check", "claims.jsonl", () => nested("claim")],
  "results nested 200,000 deep": ["leaderboard", "results.json", () => nested("results")],
  "zip entry of 600 MiB": ["run-card", "log.eval", zipBomb],
  "CSV line of 300 MiB": ["run-card", "trials.csv", () => Buffer.alloc(300 * MIB, "a").fill("item,score\n", 0, 11)],
};

export async function benchLimits() {
  for (const [name, [command, file, make]] of Object.entries(CASES)) {
    const folder = folderOf({ [file]: make() });
    const args = ["--max-old-space-size=512", CLI, command, command === "generate" ? folder : join(folder, file)];
    const { code, seconds, megabytes, stderr } = await runNode(args, coldSettings(NO_MODELS), 60);
    const message = stderr.split("\n").find((line) => /^(error|warning)/.test(line) && !line.includes("turned off"));
    console.log(`${name}: exit ${code}, ${rounded(seconds, 1)} s, ${megabytes} MB\n  ${message?.slice(0, 200)}`);
  }
}
