import { useState } from "react";
import type { ReactNode } from "react";
import { Labelled, Select } from "../ui/controls.js";
import { FileDrop } from "../ui/file-drop.js";
import { PageHeader } from "../ui/page.js";
import type { Uploads } from "../ui/uploads.js";
import { benchmarksIn } from "./benchmark-list.js";
import { submitCards } from "./card-request.js";
import type { CardRequest } from "./card-request.js";
import { JobForm } from "./job-form.js";

const MODES: Record<CardRequest["review"], string> = {
  "": "As before; on a new card, revise and then review",
  "revise-then-review": "Revise them, then send them to review",
  review: "Leave them for reviewers",
  revise: "Revise them, with no review",
};

const HINT = (
  <>
    One on each line: a name, a Hub or paper link, or an id such as <code>hf:org/name</code>, <code>arxiv:id</code>,{" "}
    <code>unitxt:cards.name</code> or <code>lm-eval:task</code>.
  </>
);

export function NewCardPage(): ReactNode {
  const [text, setText] = useState("");
  const [uploads, setUploads] = useState<Uploads>(new Map());
  const [pins, setPins] = useState({ paper: "", hub: "" });
  const [review, setReview] = useState<CardRequest["review"]>("");
  const benchmarks = benchmarksIn(text);
  const isBatch = benchmarks.length > 1 && uploads.size === 0;
  const pin = (name: keyof typeof pins, label: string, hint: string): ReactNode => (
    <Labelled label={label} hint={hint}>
      <input
        type="text"
        disabled={isBatch || uploads.size > 0}
        value={pins[name]}
        onChange={({ target }) => setPins({ ...pins, [name]: target.value })}
      />
    </Labelled>
  );
  return (
    <JobForm
      buttonText={isBatch ? `Make ${benchmarks.length} cards` : "Make the card"}
      uploads={uploads}
      start={() => submitCards({ benchmarks, uploads, ...pins, review })}
    >
      <PageHeader title="New card">
        Name a benchmark and its sources are found for you, or bring the files yourself.
      </PageHeader>
      <Labelled label="Benchmarks" hint={HINT}>
        <textarea
          rows={4}
          autoFocus
          spellCheck={false}
          autoCapitalize="none"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
      </Labelled>
      <div className="labelled">
        <span>Files</span>
        <FileDrop prompt="Drop a PDF and a README here" uploads={uploads} onChange={setUploads} />
        <small>Files are read as they are. Nothing is looked up outside unless you also name the benchmark.</small>
      </div>
      <details>
        <summary>Pin a source, or change the review</summary>
        <div className="stack">
          <div className="pair">
            {pin("paper", "Paper", "An arXiv id or a link, for one named benchmark.")}
            {pin("hub", "Hub data set", "Its id, such as org/name.")}
          </div>
          <Labelled label="Doubtful statements">
            <Select label="Doubtful statements" value={review} options={MODES} onChange={setReview} />
          </Labelled>
        </div>
      </details>
    </JobForm>
  );
}
