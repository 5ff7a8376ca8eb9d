import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.BENCHCARD_TEST_CHROMIUM || candidates.find(existsSync);

export const BROWSER = {
  lack: !executablePath && "Chromium is not on PATH, and BENCHCARD_TEST_CHROMIUM does not name it",
};

/** Headless Chromium that makes no connection of its own. Needs BROWSER. */
export function launchBrowser() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/** The serious and critical violations that axe finds on the page as it is now. */
export async function seriousViolations(page) {
  const { source } = createRequire(import.meta.url)("axe-core");
  // Evaluated by the browser's debugger, so the page's content security policy stays on.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
