import type { Evidence, RiskTag, Verdict } from "../../core/report.js";
import { html, htmlLink, type Html } from "../html.js";
import { splitAtLinks } from "../links.js";
import { statementRemarks, type FieldView, type StatementView } from "./card-view.js";
import { quoteHtml, type Cited } from "./evidence-html.js";
import { RELATION_WORDS, RISKS_NOTE, sourceName, VERDICT_WORDS } from "./wording.js";

const MAX_CHIP_LENGTH = 42;

export const verdictIcon = (verdict: Verdict): Html =>
  html`<span class="icon ${verdict}" aria-hidden="true">${VERDICT_WORDS[verdict].icon}</span>`;

const verdictTag = (verdict: Verdict): Html => html`<span class="tag ${verdict}">${VERDICT_WORDS[verdict].word}</span>`;

/** What follows a statement: where it is backed, or else its verdict. */
function badge({ report }: Cited, verdict: Verdict, [first]: readonly Evidence[]): Html {
  if (verdict !== "supported" || !first) return verdictTag(verdict);
  return html`<span class="cite">${sourceName(report, first.source)}${first.page && ` p. ${first.page}`}</span>`;
}

function statementHtml(cited: Cited, statement: StatementView): Html {
  const { text, verdict, evidence } = statement;
  if (!verdict) return html`<div class="statement"><span class="plain">${text}</span></div>`;
  // A link inside the summary would compete with opening it, so it stands beside it.
  const links = splitAtLinks(text).filter((_, index) => index % 2 === 1);
  const details = html`<details class="statement is-${verdict}">
    <summary>${verdictIcon(verdict)}<span class="words">${text} ${badge(cited, verdict, evidence)}</span></summary>
    <div class="evidence">
      <p class="ruling">${verdictTag(verdict)} ${statementRemarks(statement).join(" ")}</p>
      ${evidence.map((item) => quoteHtml(cited, item, { label: RELATION_WORDS[item.relation], tone: item.relation }))}
    </div>
  </details>`;
  if (links.length === 0) return details;
  return html`<div class="linked">${details}${links.map((link) => htmlLink(link, "Visit ↗"))}</div>`;
}

export function fieldHtml(cited: Cited, { path, label, isList, statements, notes, disputed }: FieldView): Html {
  const chips = isList && statements.every(({ text }) => text.length <= MAX_CHIP_LENGTH && !text.includes("://"));
  const tags = [
    ...(disputed ? [html`<a class="tag unsupported" href="#findings">sources disagree</a> `] : []),
    ...notes.map((note) => html`<span class="tag">${note}</span> `),
  ];
  return html`<div class="field" id="${path}">
    <h3>${label}</h3>
    <div>
      <div class="${chips ? "chips" : "lines"}">${statements.map((statement) => statementHtml(cited, statement))}</div>
      ${tags.length > 0 && html`<p class="notes">${tags}</p>`}
    </div>
  </div>`;
}

function riskHtml(cited: Cited, { name, group, reason, url, evidence }: RiskTag): Html {
  return html`<details class="statement">
    <summary>
      <span class="icon" aria-hidden="true">◇</span>
      <span class="words">${name} <span class="cite">${group}</span></span>
    </summary>
    <div class="evidence">
      <p class="ruling"><span class="tag">suggestion</span> ${reason} ${url && htmlLink(url, "About this risk")}</p>
      ${quoteHtml(cited, evidence, { label: "Prompted by" })}
    </div>
  </details>`;
}

export function risksHtml(cited: Cited): Html {
  return html`<div class="field" id="targeted_risks.suggested">
    <h3>Suggested risks</h3>
    <div>
      <div class="lines">${cited.report.risks.map((risk) => riskHtml(cited, risk))}</div>
      <p class="notes muted">${RISKS_NOTE}</p>
    </div>
  </div>`;
}
