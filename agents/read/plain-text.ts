import { oneLine } from "../../core/text/clean.js";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

/** Inline Markdown as a reader sees it: a link is its text, and marks of emphasis and code are gone. */
export function plainText(markdown: string): string {
  return oneLine(
    markdown
      .replace(/^[ \t]{0,8}> /gm, "")
      .replace(/!\[[^\]]{0,300}\]\([^)]{0,500}\)/g, "")
      .replace(/\[([^\][]{0,300})\]\([^)]{0,500}\)/g, "$1")
      .replace(/<(https?:[^>\s]{1,500})>/g, "$1")
      .replace(/<\/?(?:a|b|i|p|br|em|strong|sup|sub|div|span|img|center|details|summary|font)\b[^<>]{0,500}>/gi, " ")
      .replace(/(?<!\\)\*\*|(?<!\\)`/g, "")
      .replace(/(?<![\w*\\/])([*_])(?=\S)([^*_]{1,200})\1(?![\w*])/g, "$2")
      .replace(/\\([\\`*_{}[\]()#+.!|<>-])/g, "$1")
      .replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name: string) => ENTITIES[name] ?? ""),
  );
}
