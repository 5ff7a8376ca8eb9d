import { useState } from "react";
import type { ReactNode } from "react";
import type { ReadOptions, ReportCardOptions } from "../../../core/results/options.js";
import type { DocumentKind } from "../../../core/service/document.js";
import { send } from "../api/client.js";
import { JobForm } from "../jobs/job-form.js";
import { openJob } from "../jobs/job-links.js";
import { Labelled, Segments } from "../ui/controls.js";
import { FileDrop } from "../ui/file-drop.js";
import { PageHeader } from "../ui/page.js";
import { uploadForm } from "../ui/uploads.js";
import type { Uploads } from "../ui/uploads.js";
import { DOCUMENT_NAMES } from "./kinds.js";

const PURPOSES: Record<DocumentKind, string> = {
  "run-card": "How far a score can be trusted: its interval, its spread over prompts and repeats, and its limits.",
  leaderboard: "Models ranked over several benchmarks, with weights that you can move and the caveats that apply.",
  "report-card":
    "How each model behaves by sub-topic, with the answers behind each statement. It needs per-item results.",
};

type TextOption = keyof Pick<ReadOptions, "model" | "benchmark" | "metric">;

export function NewDocumentPage(): ReactNode {
  const [type, setType] = useState<DocumentKind>("leaderboard");
  const [uploads, setUploads] = useState<Uploads>(new Map());
  const [title, setTitle] = useState("");
  const [options, setOptions] = useState<ReportCardOptions>({});
  const start = async (): Promise<void> => {
    if (uploads.size === 0) throw new Error("Add at least one result file.");
    const form = uploadForm({ type, title: title.trim(), options: JSON.stringify(options) }, uploads);
    openJob(await send("POST", "/v1/jobs/upload", form));
  };
  const textOption = (name: TextOption, label: string, hint: string): ReactNode => (
    <Labelled label={label} hint={hint}>
      <input
        type="text"
        maxLength={500}
        onChange={({ target }) => setOptions({ ...options, [name]: target.value.trim() || undefined })}
      />
    </Labelled>
  );
  return (
    <JobForm buttonText={`Make the ${DOCUMENT_NAMES[type].toLowerCase()}`} uploads={uploads} start={start}>
      <PageHeader title="Add results" back={["Results", "/results"]} />
      <div className="labelled">
        <span>What to make</span>
        <Segments label="What to make" value={type} options={DOCUMENT_NAMES} onChange={setType} />
        <small>{PURPOSES[type]}</small>
      </div>
      <div className="labelled">
        <span>Result files</span>
        <FileDrop prompt="Drop files or a folder here" uploads={uploads} onChange={setUploads} />
        <small>
          From lm-evaluation-harness, Inspect, HELM, Unitxt, promptfoo or Every Eval Ever, or plain CSV and JSONL.
        </small>
      </div>
      <Labelled label="Title" hint="Optional.">
        <input type="text" maxLength={200} value={title} onChange={({ target }) => setTitle(target.value)} />
      </Labelled>
      <details>
        <summary>How the files are read</summary>
        <div className="stack">
          <div className="pair">
            {textOption("model", "Model", "Where the files name none.")}
            {textOption("benchmark", "Benchmark", "Where the files name none.")}
            {textOption("metric", "Metric", "Where a run has several.")}
          </div>
          <label className="check">
            <input
              type="checkbox"
              onChange={({ target }) => setOptions({ ...options, unscoredAsWrong: target.checked })}
            />
            Score errors and unscored samples as wrong, instead of counting them apart
          </label>
        </div>
      </details>
    </JobForm>
  );
}
