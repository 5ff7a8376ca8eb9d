import { stat } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import type { FileTree } from "../../core/ports/file-tree.js";
import type { Harness } from "../../core/ports/harness.js";
import type { HarnessKind, LocalFiles } from "../../core/ports/source-tools.js";
import { folderTree, realPathWithin } from "../trees/folder-tree.js";
import { readInputFile } from "./read-input.js";

const MAX_DOCUMENT_BYTES = 100 * 2 ** 20;

function leadsOutOf(folder: string, path: string): boolean {
  try {
    return !realPathWithin(folder, relative(folder, path));
  } catch {
    // A link that leads nowhere is left for the reading to report.
    return false;
  }
}

export function localFiles(harnesses: Record<HarnessKind, (tree: FileTree) => Harness>): LocalFiles {
  return {
    async kindOf(path) {
      const entry = await stat(path).catch(() => undefined);
      return entry && (entry.isDirectory() ? "folder" : "file");
    },
    async read(path, within) {
      if (within && leadsOutOf(within, path)) {
        throw new InputError(`${path} is a link out of its folder. Add it with --source.`, { code: "file_unreadable" });
      }
      return { name: resolve(path), bytes: await readInputFile(path, MAX_DOCUMENT_BYTES) };
    },
    tree: folderTree,
    harness: (kind, path) => harnesses[kind](folderTree(path)),
  };
}
