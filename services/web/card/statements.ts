import type { FieldPath } from "../../../core/card/fields.js";
import type { Report, Verdict } from "../../../core/report.js";
import { cardSections } from "../../../render/card/card-view.js";
import type { StatementView } from "../../../render/card/card-view.js";

export type Statements = ReadonlyMap<FieldPath, StatementView[]>;

/** Each filled field's statements, cut just as the exported card cuts them. */
export function statementsByField(report: Report): Statements {
  return new Map(
    cardSections(report).flatMap(({ fields }) => fields.map(({ path, statements }) => [path, statements])),
  );
}

interface Run {
  verdict: Verdict | undefined;
  statements: StatementView[];
}

/** Neighbours with the same verdict, which are shown together under it. */
export function runsOf(statements: StatementView[]): Run[] {
  const runs: Run[] = [];
  for (const statement of statements) {
    const last = runs.at(-1);
    if (last && last.verdict === statement.verdict) last.statements.push(statement);
    else runs.push({ verdict: statement.verdict, statements: [statement] });
  }
  return runs;
}
