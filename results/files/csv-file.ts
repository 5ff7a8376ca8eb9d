import { CsvError, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { messageOf } from "../../core/errors.js";
import type { ResultFile } from "../../core/ports/result-file.js";
import type { Run } from "../../core/run.js";
import { badFile, textChunks } from "./text.js";

const MAX_ROW_SIZE = 16 * 2 ** 20;
/** The rows of a small batch are gone before the garbage collector has to move them. */
const BATCH_BYTES = 2 ** 15;

export interface Table {
  file: ResultFile;
  header: string[];
  /** The first rows, to guess from. */
  sample: string[][];
  delimiter?: string;
  rows(): AsyncIterable<string[][]>;
}

export const SAMPLE_ROWS = 2000;
const DELIMITERS = ["\t", ";", ",", "|"];
const SNIFFED_ROWS = 40;
const DIALECT = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };

const filled = (row: string[]): number => row.filter((cell) => cell.trim() !== "").length;

const isMostly = (row: string[], pattern: RegExp): boolean =>
  2 * row.filter((cell) => cell.trim() !== "" && pattern.test(cell)).length > filled(row);

function commonest(numbers: number[]): number {
  const times = (value: number): number => numbers.filter((other) => other === value).length;
  return numbers.toSorted((a, b) => times(b) - times(a) || b - a)[0] ?? 0;
}

/** The separator that splits the most rows into the same number of cells. Decimal commas never split the header. */
function sniffDelimiter(start: string): string {
  const regularity = (delimiter: string): number => {
    const options = { ...DIALECT, delimiter, to: SNIFFED_ROWS, skip_records_with_error: true };
    const widths = parseAll(start, options).flatMap((row) => (row.length > 1 ? row.length : []));
    const width = commonest(widths);
    return widths.filter((other) => other === width).length;
  };
  const scores = DELIMITERS.map(regularity);
  const best = Math.max(...scores);
  return best === 0 ? "," : (DELIMITERS[scores.indexOf(best)] ?? ",");
}

const isComment = (row: string[]): boolean => /^(#\s|sep=)/.test(row[0] ?? "");

/** Titles and notes above the header fill fewer cells than it does. Only an index column may lack a name. */
function findHeader(rows: string[][]): number {
  const candidates = rows.slice(0, SNIFFED_ROWS).map((row) => (isComment(row) ? 0 : filled(row)));
  const widest = Math.max(...candidates);
  const usual = commonest(candidates.filter((count) => count > 1));
  const isHeader = (count: number, index: number): boolean => {
    const unnamedFirst = rows[index]?.[0]?.trim() === "" && count > 0;
    return count + Number(unnamedFirst) >= Math.max(2, Math.min(usual, widest - 1), Math.ceil(widest * 0.7));
  };
  const found = Math.max(0, candidates.findIndex(isHeader));
  // Rows with more cells than their header, as unquoted decimal commas make, must not push it out.
  const above = candidates.slice(0, found).findLastIndex((count) => count > 1);
  return above >= 0 && isMostly(rows[found] ?? [], /^[\d.,%\s]+$/) ? above : found;
}

async function* utf8Pieces(file: ResultFile): AsyncGenerator<Buffer> {
  for await (const chunk of textChunks(file)) {
    const bytes = Buffer.from(chunk);
    for (let at = 0; at < bytes.length; at += BATCH_BYTES) yield bytes.subarray(at, at + BATCH_BYTES);
  }
}

async function* records(file: ResultFile, delimiter: string, run: Run): AsyncGenerator<string[][]> {
  let batch: string[][] = [];
  const parser = parse({ ...DIALECT, delimiter, max_record_size: MAX_ROW_SIZE });
  parser.on("data", (row: string[]) => row.some((cell) => cell.trim() !== "") && batch.push(row));
  const ended = new Promise<unknown>((resolve) => parser.on("error", resolve).on("end", resolve));
  try {
    for await (const bytes of utf8Pieces(file)) {
      run.signal.throwIfAborted();
      if (await new Promise((resolve) => parser.write(bytes, resolve))) break;
      yield batch;
      batch = [];
    }
    parser.end();
    const failure = await ended;
    if (failure instanceof CsvError && failure.code === "CSV_MAX_RECORD_SIZE")
      throw badFile(
        file,
        "has a row of more than 16 MiB, which is past the limit. Look for an unclosed quote.",
        failure,
      );
    if (failure) throw badFile(file, `is not a valid table: ${messageOf(failure)}.`, failure);
    yield batch;
  } finally {
    parser.destroy();
  }
}

export async function openCsv(file: ResultFile, start: string, run: Run): Promise<Table> {
  const delimiter = sniffDelimiter(start);
  const first: string[][] = [];
  for await (const batch of records(file, delimiter, run)) {
    for (const row of batch) first.push(row);
    if (first.length > SAMPLE_ROWS) break;
  }
  const headerAt = findHeader(first);
  const header = (first[headerAt] ?? []).map((name) => name.trim());
  while (header.at(-1) === "") header.pop();
  if (isMostly(header, /^\d+[.,]\d+%?$/)) throw badFile(file, "has no header. Add a first row that names its columns.");
  // Joined exports repeat their header.
  const isData = (row: string[]): boolean =>
    !(row.length === 1 && isComment(row)) && !header.every((name, index) => row[index]?.trim() === name);
  return {
    file,
    header,
    delimiter,
    sample: first.slice(headerAt + 1, SAMPLE_ROWS).filter(isData),
    async *rows() {
      let toSkip = headerAt + 1;
      for await (const batch of records(file, delimiter, run)) {
        yield batch.slice(toSkip).filter(isData);
        toSkip = Math.max(0, toSkip - batch.length);
      }
    },
  };
}
