import type { DocumentKind } from "../../../core/service/document.js";

export const DOCUMENT_NAMES: Record<DocumentKind, string> = {
  "run-card": "Run card",
  leaderboard: "Leaderboard",
  "report-card": "Report card",
};
