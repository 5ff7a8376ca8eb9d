import { FileText, Upload, X } from "lucide-react";
import { useState } from "react";
import type { ReactNode } from "react";
import { counted } from "../../../core/text/phrases.js";
import type { Me } from "../../api/schemas/access.js";
import { useMe } from "../shell/me.js";
import { Button } from "./button.js";
import { Notice } from "./states.js";
import { bytes } from "./words.js";

/** Files by their path within what was dropped, since result files pair by folder. */
export type Uploads = ReadonlyMap<string, File>;

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

const named = (files: FileList | null): [string, File][] => [...(files ?? [])].map((file) => [file.name, file]);

async function dropped({ items, files }: DataTransfer): Promise<[string, File][]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length === 0 ? named(files) : (await Promise.all(entries.map(filesUnder))).flat();
}

/** Why the server would refuse these files, said before they are sent. */
export function uploadProblem(uploads: Uploads, { upload_files, upload_bytes }: Me["limits"]): string | undefined {
  const size = [...uploads.values()].reduce((sum, file) => sum + file.size, 0);
  if (uploads.size > upload_files) return `This server takes ${counted(upload_files, "file")} at a time. Remove some.`;
  if (size > upload_bytes) return `These files hold ${bytes(size)}, and this server takes ${bytes(upload_bytes)}.`;
  return undefined;
}

export function uploadForm(fields: Record<string, string | undefined>, uploads: Uploads): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  for (const [name, file] of uploads) form.append("files", file, name);
  return form;
}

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
          dropped(event.dataTransfer).then(add, () => setUnreadable(true));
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
            add(named(target.files));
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
