import { pipeTable } from "./pipe-table.js";

/** The parts of a DOM element that are read here. */
export interface HtmlElement {
  nodeName: string;
  innerHTML: string;
  parentNode: HtmlElement | null;
  children: ArrayLike<HtmlElement>;
  hasAttribute(name: string): boolean;
  getAttribute(name: string): string | null;
  querySelector(selector: string): HtmlElement | null | undefined;
  querySelectorAll(selector: string): ArrayLike<HtmlElement>;
}

const MAX_SPAN = 100;

const spanOf = (cell: HtmlElement, name: string): number =>
  Math.min(Math.max(Math.trunc(Number(cell.getAttribute(name))) || 1, 1), MAX_SPAN);

/** A table under its caption, with its header rows merged into one and spanning names repeated. */
export function tableToMarkdown(table: HtmlElement, textOf: (element: HtmlElement) => string): string {
  const rows = Array.from(table.querySelectorAll("tr"));
  const isHeader = (row: HtmlElement): boolean =>
    row.parentNode?.nodeName === "THEAD" || Array.from(row.children).every((cell) => cell.nodeName === "TH");
  const head = Math.max(
    1,
    rows.findIndex((row) => !isHeader(row)),
  );
  const grid = rows.map((): string[] => []);
  rows.forEach((row, y) => {
    let x = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[y]?.[x] !== undefined) x += 1;
      const [text, width] = [textOf(cell), spanOf(cell, "colspan")];
      for (const cells of grid.slice(y, y + spanOf(cell, "rowspan"))) {
        for (let offset = 0; offset < width; offset += 1) cells[x + offset] = offset === 0 || y < head ? text : "";
      }
    }
  });
  const width = grid.reduce((most, cells) => Math.max(most, cells.length), 0);
  const header = Array.from({ length: width }, (_, x) =>
    [...new Set(grid.slice(0, head).map((cells) => cells[x] ?? ""))].join(" "),
  );
  const caption = table.querySelector("caption");
  return [caption ? textOf(caption) : "", width > 0 ? pipeTable([header, ...grid.slice(head)]) : ""]
    .filter(Boolean)
    .join("\n\n");
}
