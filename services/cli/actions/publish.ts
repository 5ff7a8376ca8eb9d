import { counted } from "../../../core/text/phrases.js";
import { planPublication, type PublishOptions } from "../../../workflows/publish.js";
import { createPublisher } from "../../runtime/publisher.js";
import { loadEnvironment } from "../../runtime/settings.js";
import { readReports } from "../read-reports.js";
import { print, printJson, printNote, terminalRun } from "../terminal.js";

export interface PublishFlags extends PublishOptions {
  dryRun?: boolean;
  json?: boolean;
}

export async function publish(paths: string[], { dryRun, json, ...options }: PublishFlags): Promise<void> {
  const { signal } = terminalRun();
  const reports = await readReports(paths, signal);
  const publication = planPublication(reports, options);
  const files = publication.files.map(([path]) => path);
  const url = dryRun ? null : await createPublisher(loadEnvironment()).commit(publication, signal);
  if (json) return printJson({ repo: options.repo, files, url });
  print(url ?? files.join("\n"));
  const verb = dryRun ? "Would send" : options.pullRequest ? "Proposed" : "Published";
  printNote(`${verb} ${counted(reports.length, "card")} to ${options.repo}.`);
}
