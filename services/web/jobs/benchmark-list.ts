/** A link may hold a comma or a semicolon itself, so only one that a space follows ends it. */
const BETWEEN_LINKS = /[,;]\s|\s(?=https?:\/\/)/;

/** The benchmarks in a pasted list: lines or cells, with or without bullets, or names between commas. */
export function benchmarksIn(text: string): string[] {
  const lines = text.split(/[\r\n\t]/).map((line) => line.trim().replace(/^(?:[-*•]|\d+[.)]) /, ""));
  const names = lines.flatMap((line) => line.split(line.includes("://") ? BETWEEN_LINKS : /[,;]/));
  return [...new Set(names.flatMap((name) => name.trim() || []))];
}
