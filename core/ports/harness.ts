import type { Run } from "../run.js";
import type { Source } from "../source.js";

/** What an evaluation harness holds under one id, and the leads it gives to the benchmark's other sources. */
export interface HarnessEntry {
  /** The harness's own id: `cards.mmlu.anatomy`, `mmlu_anatomy`. */
  id: string;
  /** The benchmark's name, with no folder of the harness's in front and no member behind: `mmlu`. */
  family: string;
  /** The member, when the id names one member of a family: `anatomy`. */
  subset?: string;
  /** The Hub data sets that it loads, the most used first. */
  datasets: { repo: string; config?: string }[];
  /** The arXiv ids and paper URLs that it mentions, and the paper titles that it cites. None is checked. */
  paperLinks: string[];
  paperTitles: string[];
  source: Source;
}

/** The Unitxt catalog, or lm-evaluation-harness's tasks. */
export interface Harness {
  /** Every benchmark in it, each family once. */
  families(run: Run): Promise<{ id: string; family: string; members: number }[]>;
  /** The id for a name as people type it (any letter case or separators), or failing that for a Hub data set. */
  find(lead: { names: string[]; repo?: string }, run: Run): Promise<string | undefined>;
  /** `undefined` if there is no such id. Throws a `SourceError` that names the file if the entry is broken. */
  read(id: string, run: Run): Promise<HarnessEntry | undefined>;
}
