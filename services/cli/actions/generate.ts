import { join } from "node:path";
import { renderCardSummary } from "../../../render/card/card-summary.js";
import { generateCard } from "../../../workflows/generate.js";
import { createCardTools } from "../../runtime/card-tools.js";
import { loadEnvironment } from "../../runtime/settings.js";
import { writeCardFolder } from "../../runtime/write-card-folder.js";
import { requestFor, type SourceOptions } from "../source-options.js";
import { EXIT, print, printJson, printNote, terminalRun } from "../terminal.js";

export interface GenerateOptions extends SourceOptions {
  out?: string;
  strict?: boolean;
  json?: boolean;
}

export async function generate(benchmark: string, options: GenerateOptions): Promise<void> {
  const tools = createCardTools(loadEnvironment());
  try {
    const result = await generateCard(requestFor(benchmark, options), tools, {
      ...terminalRun(),
      checkpoints: tools.checkpoints,
    });
    const { report } = result;
    const folder = options.out ?? join("out", report.id);
    await writeCardFolder(folder, result);
    if (options.json) printJson(report);
    else print(renderCardSummary(report));
    printNote(`Wrote ${join(folder, "card.html")}, with card.md, card.json and report.json beside it.`);
    const needsAPerson = report.findings.length > 0 || report.claims.some(({ verdict }) => verdict !== "supported");
    if (options.strict && needsAPerson) process.exitCode = EXIT.findings;
  } finally {
    await tools.close();
  }
}
