import { getField, valueParts } from "../../core/card/card.js";
import { createCardTools } from "../../services/runtime/card-tools.js";
import { generateCard } from "../../workflows/generate.js";
import { testEnvironment } from "../support/cli.js";
import { NO_MODELS } from "../support/models.js";
import { scratchFolder } from "../support/scratch.js";

/** Generates a card. `field` gives a field by its last name, as one text. */
export async function cardOf(benchmark, settings = NO_MODELS) {
  const tools = createCardTools(testEnvironment(settings));
  const { report } = await generateCard({ benchmark }, tools).finally(tools.close);
  const pathOf = (name) => `${Object.keys(report.card).find((section) => name in report.card[section])}.${name}`;
  return {
    report,
    whole: JSON.stringify(report.card),
    field: (name) => valueParts(getField(report.card, pathOf(name))).join(" | "),
    conflicts: report.findings.filter(({ kind }) => kind === "conflict"),
  };
}

export const cardOfFiles = (files, settings?) => cardOf(scratchFolder(files), settings);
