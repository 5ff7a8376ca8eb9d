import { FileText, Upload, X } from "lucide-react";
import { useState } from "react";
import type { ReactNode } from "react";
import { useMe } from "../shell/me.js";
import { Button } from "./button.js";
import { Notice } from "./states.js";
import { chosenFiles, droppedFiles, uploadProblem } from "./uploads.js";
import type { Uploads } from "./uploads.js";
import { bytes } from "./words.js";

interface FileDropProps {
  prompt: string;
  uploads: Uploads;
  onChange: (uploads: Uploads) => void;
}

export function FileDrop({ prompt, uploads, onChange }: FileDropProps): ReactNode {
  const [over, setOver] = useState(false);
  const [unreadable, setUnreadable] = useState(false);
  const problem = uploadProblem(uploads, useMe().limits);
  const add = (more: [string, File][]): void => {
    setUnreadable(false);
    onChange(new Map([...uploads, ...more]));
  };
  return (
    <div className="stack tight">
      <label
        className={`drop ${over ? "over" : ""}`}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          droppedFiles(event.dataTransfer).then(add, () => setUnreadable(true));
        }}
      >
        <Upload />
        <span>
          {prompt}, or <u>choose files</u>
        </span>
        <input
          type="file"
          multiple
          className="offscreen"
          onChange={({ target }) => {
            add(chosenFiles(target.files));
            target.value = "";
          }}
        />
      </label>
      {uploads.size > 0 && (
        <ul className="files">
          {[...uploads].map(([name, file]) => (
            <li key={name}>
              <FileText />
              <span className="clip">{name}</span>
              <span className="muted small">{bytes(file.size)}</span>
              <Button
                look="quiet"
                icon={X}
                aria-label={`Remove ${name}`}
                onClick={() => onChange(new Map([...uploads].filter(([other]) => other !== name)))}
              />
            </li>
          ))}
        </ul>
      )}
      {unreadable && <Notice tone="bad">The browser could not read what was dropped. Choose the files instead.</Notice>}
      {problem && <Notice tone="bad">{problem}</Notice>}
    </div>
  );
}
