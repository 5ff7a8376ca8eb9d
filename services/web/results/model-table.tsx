import type { ReactNode } from "react";
import { Link } from "wouter";
import { percent, span } from "../../../core/results/figures.js";
import type { Accuracy, ModelReport, ReportCards } from "../../../core/results/report-card.js";
import { capitalise, counted } from "../../../core/text/phrases.js";
import { here } from "../state/url.js";
import { Table } from "../ui/page.js";
import { StatementStatus } from "./statement-status.js";

const whole = (share: number): string => percent(share, 0);

function AccuracyMark({ accuracy, interval, others }: Accuracy): ReactNode {
  const details = [interval && span(interval, whole), others !== null && `others ${whole(others)}`];
  return (
    <div className="accuracy">
      <p>
        <strong>{whole(accuracy)}</strong> <span className="muted small">{details.filter(Boolean).join(" · ")}</span>
      </p>
      <div aria-hidden>
        {interval && <span className="range" style={{ left: percent(interval[0]), right: percent(1 - interval[1]) }} />}
        {others !== null && <span className="others" style={{ left: percent(others) }} />}
        <span className="point" style={{ left: percent(accuracy) }} />
      </div>
    </div>
  );
}

/** A null sub-topic is the whole topic. */
function Cell({ report, subtopic }: { report: ModelReport; subtopic: string | null }): ReactNode {
  const accuracy = subtopic === null ? report.overall : report.subtopics.find(({ name }) => name === subtopic);
  const statements = report.statements.filter((statement) => statement.subtopic === subtopic);
  return (
    <td>
      <div className="stack tight">
        {accuracy && <AccuracyMark {...accuracy} />}
        {subtopic === null && <p>{report.summary}</p>}
        {statements.map((statement) => (
          <div key={statement.id}>
            <Link replace href={here({ statement: statement.id })} className="statement opens">
              <strong>{capitalise(statement.kind)}.</strong> {statement.text}
            </Link>
            <StatementStatus statement={statement} />
          </div>
        ))}
      </div>
    </td>
  );
}

export function ModelTable({ cards, reports }: { cards: ReportCards; reports: ModelReport[] }): ReactNode {
  const sizes = new Map(cards.subtopics.map(({ name, items }) => [name, items]));
  const written = reports.flatMap(({ statements }) => statements.map(({ subtopic }) => subtopic));
  const subtopics = [...new Set([null, ...sizes.keys(), ...written])];
  return (
    <Table label="The models, by sub-topic" look="side-by-side" minWidth={130 + 250 * reports.length}>
      <thead>
        <tr>
          <td />
          {reports.map(({ model }) => (
            <th key={model} scope="col">
              <span>{model}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {subtopics.map((subtopic, place) => {
          const size = subtopic === null ? undefined : sizes.get(subtopic);
          return (
            <tr key={place}>
              <th scope="row">
                {subtopic ?? "Overall"}
                {size !== undefined && <p className="small">{counted(size, "item")}</p>}
              </th>
              {reports.map((report) => (
                <Cell key={report.model} report={report} subtopic={subtopic} />
              ))}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
