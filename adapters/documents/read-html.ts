import TurndownService from "turndown";
import type { ParsedDocument } from "../../core/ports/documents.js";
import { oneLine } from "../../core/text/clean.js";
import { tableToMarkdown, type HtmlElement } from "./html-table.js";

const DROPPED = new Set(
  "script style noscript template title nav footer form button select iframe object svg canvas dialog img picture video audio".split(
    " ",
  ),
);

function isDropped(element: HtmlElement): boolean {
  const tag = element.nodeName.toLowerCase();
  // Some frameworks wrap the whole page in a form.
  if (tag === "form" && element.querySelector("h1, h2, table")) return false;
  return (
    DROPPED.has(tag) ||
    element.hasAttribute("hidden") ||
    element.getAttribute("aria-hidden") === "true" ||
    /^(?:navigation|banner|contentinfo|search)$/.test(element.getAttribute("role") ?? "") ||
    /display:\s*none|visibility:\s*hidden/i.test(element.getAttribute("style") ?? "")
  );
}

/** A web page's content as Markdown, without its scripts, navigation, comments and hidden text. */
export function readHtml(html: string): ParsedDocument {
  let pageTitle = "";
  const element = (node: unknown): HtmlElement => node as HtmlElement;
  const service = new TurndownService({
    headingStyle: "atx",
    bulletListMarker: "-",
    codeBlockStyle: "fenced",
    emDelimiter: "*",
    br: "",
  });
  // Quotes are cut from this text, so only what would change a line's meaning is escaped.
  service.escape = (text) => text.replace(/^(?=#{1,6} |> |```)/, "\\");
  const inline = (cell: HtmlElement): string => oneLine(service.turndown(cell.innerHTML).replaceAll("**", ""));
  service.addRule("table", {
    filter: (node) => element(node).nodeName === "TABLE" && !element(node).querySelector("table, h1, h2, h3"),
    replacement: (_, node) => `\n\n${tableToMarkdown(element(node), inline)}\n\n`,
  });
  service.addRule("link", {
    filter: (node) => element(node).nodeName === "A" && !/^https?:/i.test(element(node).getAttribute("href") ?? ""),
    replacement: (content) => content,
  });
  service.addRule("maths", {
    filter: (node) => element(node).nodeName.toLowerCase() === "math" && element(node).hasAttribute("alttext"),
    replacement: (_, node) => element(node).getAttribute("alttext") ?? "",
  });
  service.addRule("dropped", {
    filter: (node) => isDropped(element(node)),
    replacement: (content, node) => {
      if (element(node).nodeName === "TITLE") pageTitle ||= oneLine(content);
      return "";
    },
  });
  const text = service.turndown(html).replace(/^( *-) {3}/gm, "$1 ");
  return { format: "html", title: /^# (.+)/m.exec(text)?.[1] ?? (pageTitle || null), text: `${text}\n`, pages: [] };
}
