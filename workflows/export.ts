import type { Typesetter } from "../core/ports/typesetter.js";
import type { Report } from "../core/report.js";
import { jsonFile } from "../render/card/card-files.js";
import { renderCardMarkdown } from "../render/card/card-markdown.js";
import { cardTitle } from "../render/card/wording.js";
import { toAutoBenchmarkCard } from "../render/export/auto-benchmarkcard.js";
import { cardSheet } from "../render/export/card-sheet.js";
import { toCroissant } from "../render/export/croissant.js";
import { toSokolJson, toSokolMarkdown } from "../render/export/sokol.js";
import { sheetPdf } from "../render/sheet/sheet-pdf.js";
import { withoutLocalPaths, withoutRestrictedQuotes } from "./shareable-report.js";

interface Format {
  /** Ends the name of a card's file. */
  ending: string;
  /** Whether it can say that a statement is not supported. */
  showsVerdicts: boolean;
  write(report: Report, typesetter: Typesetter): string | Promise<Uint8Array>;
}

/** The formats that hold one card. */
export const CARD_FORMATS = {
  "sokol-json": { ending: ".sokol.json", showsVerdicts: false, write: ({ card }) => jsonFile(toSokolJson(card)) },
  "sokol-markdown": {
    ending: ".sokol.md",
    showsVerdicts: false,
    write: (report) => toSokolMarkdown(report.card, cardTitle(report)),
  },
  "auto-benchmarkcard": {
    ending: ".benchmark_card.json",
    showsVerdicts: true,
    write: (report) => jsonFile(toAutoBenchmarkCard(report, new Date())),
  },
  croissant: { ending: ".croissant.json", showsVerdicts: false, write: (report) => jsonFile(toCroissant(report)) },
  pdf: { ending: ".pdf", showsVerdicts: true, write: (report, typesetter) => sheetPdf(cardSheet(report), typesetter) },
  readme: {
    ending: ".readme.md",
    showsVerdicts: true,
    write: (report) => renderCardMarkdown(report, { level: 2, footnotePrefix: "benchcard-" }),
  },
} satisfies Record<string, Format>;

export type CardExportFormat = keyof typeof CARD_FORMATS;

export interface ExportOptions {
  format: CardExportFormat;
  typesetter: Typesetter;
  /** Keeps the quotes from private, gated and local sources. */
  allowPrivate?: boolean;
}

/** One card in another format. For `readme` it is the Markdown that `withCardSection` puts into a README. */
export async function exportCard(
  report: Report,
  { format, typesetter, allowPrivate }: ExportOptions,
): Promise<string | Uint8Array> {
  const shareable = withoutLocalPaths(allowPrivate ? report : withoutRestrictedQuotes(report));
  return CARD_FORMATS[format].write(shareable, typesetter);
}
