import { oneLine } from "../../core/text/clean.js";

/** Rows of cells as a Markdown table, of which the first is the header. Short rows are filled with empty cells. */
export function pipeTable(rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const format = (row: readonly string[]): string =>
    `| ${Array.from({ length: width }, (_, index) => oneLine(row[index] ?? "").replaceAll("|", "\\|")).join(" | ")} |`;
  const [header = [], ...body] = rows;
  return [header, Array<string>(width).fill("---"), ...body].map(format).join("\n");
}
