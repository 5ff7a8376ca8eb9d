import { FIELDS } from "../../core/card/fields.js";
import { countVerdicts, type Finding, type Report, type SourceRecord, type Verdict } from "../../core/report.js";
import type { Source } from "../../core/source.js";
import { counted, formatCount } from "../../core/text/phrases.js";
import { html, htmlLink, htmlPage, type Html, type HtmlContent } from "../html.js";
import { CARD_STYLE } from "./card-style.js";
import { cardSections, findingEvidence, findingsToSettle, openQuestions } from "./card-view.js";
import { quoteHtml, type Cited } from "./evidence-html.js";
import { fieldHtml, linked, risksHtml, verdictIcon } from "./field-html.js";
import {
  cardTitle,
  fieldLabel,
  FINDING_WORDS,
  modelsNote,
  shortRevision,
  silenceNote,
  sourceName,
  VERDICT_WORDS,
} from "./wording.js";

/** More findings than this start closed, so that the card itself stays in sight. */
const MAX_OPEN_FINDINGS = 2;

const section = (id: string, title: string, content: HtmlContent): Html =>
  html`<section id="${id}">
    <h2>${title}</h2>
    ${content}
  </section>`;

function masthead(report: Report): Html {
  const counts = countVerdicts(report.claims);
  const verdicts = (Object.keys(VERDICT_WORDS) as Verdict[]).filter((verdict) => counts[verdict] > 0);
  const unread = new Set(report.warnings.flatMap(({ unread }) => unread ?? [])).size;
  const [findings, questions] = [findingsToSettle(report).length, openQuestions(report).length];
  return html`<header>
    <p class="kicker">Benchmark card</p>
    <h1>${cardTitle(report)}</h1>
    <div class="bar" aria-hidden="true">
      ${verdicts.map((verdict) => html`<i class="${verdict}" style="flex-grow:${counts[verdict]}"></i>`)}
    </div>
    <ul class="tally">
      ${verdicts.map((verdict) => html`<li>${verdictIcon(verdict)} <b>${formatCount(counts[verdict])}</b> ${counts[verdict] === 1 ? "claim" : "claims"} ${VERDICT_WORDS[verdict].word}</li>`)}
      ${findings > 0 && html`<li><a href="#findings">${counted(findings, "finding")}</a></li>`}
      ${questions > 0 && html`<li><a href="#questions">${counted(questions, "open question")}</a></li>`}
      <li><a href="#sources">${counted(report.sources.length, "source")} read${unread > 0 && `, ${unread} not`}</a></li>
    </ul>
    <p class="hint muted">Select any statement to see the words behind it.</p>
  </header>`;
}

function findingHtml(cited: Cited, finding: Finding, open: boolean): Html {
  const { kind, field, message, withheld } = finding;
  const evidence = findingEvidence(cited.report, finding);
  const tone = kind === "contradicted" ? "contradicted" : "unsupported";
  const head = html`<span class="tag ${tone}">${FINDING_WORDS[kind]}</span>
    <b>${fieldLabel(field)}.</b> ${linked(message)}`;
  if (evidence.length === 0 && !withheld) return html`<div class="finding panel">${head}</div>`;
  return html`<details class="finding panel" ${open && "open"}>
    <summary>${head}</summary>
    ${withheld && html`<p class="muted">Taken off the card: <del>${withheld}</del></p>`}
    <div class="sides">
      ${evidence.map((item) => quoteHtml(cited, item, { tone: kind === "conflict" ? "neutral" : item.relation }))}
    </div>
  </details>`;
}

function sourceHtml(report: Report, { id, title, uri, revision, reason, restricted }: SourceRecord): Html {
  return html`<div class="field">
    <h3>${sourceName(report, id)}</h3>
    <div>
      <p>
        ${htmlLink(uri, title)}
        ${revision && html`<span class="cite">revision <code>${shortRevision(revision)}</code></span>`}
        ${restricted && html`<span class="tag">not public</span>`}
      </p>
      ${reason && html`<p class="notes muted">${reason}</p>`}
    </div>
  </div>`;
}

function sourcesHtml(report: Report): Html {
  const unread = report.warnings.filter((warning) => warning.unread !== undefined);
  return html`<div class="panel">
    ${report.sources.map((source) => sourceHtml(report, source))}
    ${unread.map(
      ({ message }) =>
        html`<div class="field">
          <h3><span class="tag unsupported">could not be read</span></h3>
          <div><p>${message}</p></div>
        </div>`,
    )}
  </div>`;
}

/** The card as one page that needs no other file. With `sources`, quotes are shown among the words around them. */
export function renderCardHtml(report: Report, sources: readonly Source[] = []): string {
  const cited = { report, sources };
  const [findings, questions] = [findingsToSettle(report), openQuestions(report)];
  const remarks = report.warnings.filter(({ unread }) => unread === undefined);
  const body = html`<main>
    ${masthead(report)}
    ${
      findings.length > 0 &&
      section(
        "findings",
        "Needs a person",
        findings.map((finding) => findingHtml(cited, finding, findings.length <= MAX_OPEN_FINDINGS)),
      )
    }
    ${cardSections(report).map(({ name, title, fields }) =>
      section(
        name,
        title,
        html`<div class="panel">
          ${fields.map((field) => fieldHtml(cited, field))}${name === "targeted_risks" && report.risks.length > 0 && risksHtml(cited, report.risks)}
        </div>`,
      ),
    )}
    ${
      questions.length > 0 &&
      section(
        "questions",
        "Questions for the authors",
        html`<p class="muted">${silenceNote(report)}</p>
          <ul class="questions panel">
            ${questions.map((path) => html`<li><b>${FIELDS[path].label}</b> ${FIELDS[path].question}</li>`)}
          </ul>`,
      )
    }
    ${section("sources", "Sources", sourcesHtml(report))}
    <footer class="muted">
      <p>Written by benchcard. ${modelsNote(report)}</p>
      ${
        remarks.length > 0 &&
        html`<ul>
          ${remarks.map(({ message }) => html`<li>${message}</li>`)}
        </ul>`
      }
    </footer>
  </main>`;
  return htmlPage({ title: `${cardTitle(report)}: benchmark card`, body, style: CARD_STYLE });
}
