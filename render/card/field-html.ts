import type { RiskTag, Verdict } from "../../core/report.js";
import { html, htmlLink, type Html } from "../html.js";
import { splitAtLinks } from "../links.js";
import { statementRemarks, type FieldView, type StatementView } from "./card-view.js";
import { quoteHtml, type Cited } from "./evidence-html.js";
import { RELATION_WORDS, RISKS_NOTE, sourceName, VERDICT_WORDS } from "./wording.js";

const MAX_CHIP_LENGTH = 42;

export const linked = (text: string): Html =>
  html`${splitAtLinks(text).map((piece, index) => (index % 2 === 1 ? htmlLink(piece) : piece))}`;

export const verdictIcon = (verdict: Verdict): Html =>
  html`<span class="icon ${verdict}" aria-hidden="true">${VERDICT_WORDS[verdict].icon}</span>`;

function statementHtml(cited: Cited, statement: StatementView): Html {
  const { text, verdict, evidence } = statement;
  if (!verdict) return html`<div class="statement"><span class="plain">${linked(text)}</span></div>`;
  const { word } = VERDICT_WORDS[verdict];
  const [first] = evidence;
  const place =
    verdict === "supported" &&
    first &&
    `${sourceName(cited.report, first.source)}${first.page ? ` p. ${first.page}` : ""}`;
  return html`<details class="statement is-${verdict}">
    <summary>
      ${verdictIcon(verdict)}<span class="words"
        >${linked(text)}
        ${place ? html`<span class="cite">${place}</span>` : html`<span class="tag ${verdict}">${word}</span>`}</span
      >
    </summary>
    <div class="evidence">
      <p class="ruling"><span class="tag ${verdict}">${word}</span> ${statementRemarks(statement).join(" ")}</p>
      ${evidence.map((item) => quoteHtml(cited, item, { label: RELATION_WORDS[item.relation], tone: item.relation }))}
    </div>
  </details>`;
}

export function fieldHtml(cited: Cited, { path, label, isList, statements, notes, disputed }: FieldView): Html {
  const chips = isList && statements.every(({ text }) => text.length <= MAX_CHIP_LENGTH && !text.includes("://"));
  return html`<div class="field" id="${path}">
    <h3>${label}</h3>
    <div>
      <div class="${chips ? "chips" : "lines"}">${statements.map((statement) => statementHtml(cited, statement))}</div>
      ${(disputed || notes.length > 0) && html`<p class="notes">${disputed && html`<a class="tag unsupported" href="#findings">sources disagree</a>`} ${notes.map((note) => html`<span class="tag">${note}</span> `)}</p>`}
    </div>
  </div>`;
}

export function risksHtml(cited: Cited, risks: readonly RiskTag[]): Html {
  const risk = ({ name, group, reason, url, evidence }: RiskTag): Html =>
    html`<details class="statement">
      <summary>
        <span class="icon" aria-hidden="true">◇</span
        ><span class="words"><b>${name}</b> <span class="cite">${group}</span></span>
      </summary>
      <div class="evidence">
        <p class="ruling"><span class="tag">suggestion</span> ${reason} ${url && htmlLink(url, "About this risk")}</p>
        ${quoteHtml(cited, evidence, { label: "Prompted by" })}
      </div>
    </details>`;
  return html`<div class="field" id="targeted_risks.suggested">
    <h3>Suggested risks</h3>
    <div>
      <div class="lines">${risks.map(risk)}</div>
      <p class="notes muted">${RISKS_NOTE}</p>
    </div>
  </div>`;
}
