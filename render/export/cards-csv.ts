import { getField, valueParts } from "../../core/card/card.js";
import { FIELD_PATHS } from "../../core/card/fields.js";
import { countVerdicts, VERDICTS, type Report } from "../../core/report.js";
import { toCsv } from "../csv.js";
import { fieldDoubts } from "./doubts.js";

/** A row for each card and a column for each field, with a list's items on lines of their own. */
export function toCardsCsv(reports: readonly Report[]): string {
  const header = ["id", ...FIELD_PATHS, ...VERDICTS.map((verdict) => `claims.${verdict}`), "fields_in_doubt"];
  const rows = reports.map((report) => {
    const counts = countVerdicts(report.claims);
    const fields = FIELD_PATHS.map((path) => valueParts(getField(report.card, path)).join("\n"));
    return [
      report.id,
      ...fields,
      ...VERDICTS.map((verdict) => counts[verdict]),
      [...fieldDoubts(report).keys()].join("\n"),
    ];
  });
  // Without the byte-order mark, Excel reads the file in the system's own encoding.
  return `\uFEFF${toCsv([header, ...rows])}`;
}
