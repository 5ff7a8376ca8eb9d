import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { messageOf, SourceError } from "../../core/errors.js";
import type { FileTree } from "../../core/ports/file-tree.js";
import type { Harness } from "../../core/ports/harness.js";
import type { HarnessKind, LocalFiles } from "../../core/ports/source-tools.js";
import { folderTree, realPathWithin } from "../trees/folder-tree.js";
import { readInputFile } from "./read-input.js";

const MAX_DOCUMENT_BYTES = 100 * 2 ** 20;

export function localFiles(harnesses: Record<HarnessKind, (tree: FileTree) => Harness>): LocalFiles {
  return {
    async kindOf(path) {
      const entry = await stat(path).catch(() => undefined);
      return entry && (entry.isDirectory() ? "folder" : "file");
    },
    read: async (path) => ({ name: resolve(path), bytes: await readInputFile(path, MAX_DOCUMENT_BYTES) }),
    async readWithin(folder, path) {
      try {
        const real = await realPathWithin(folder, path);
        if (!real) throw new Error("it is a link out of the folder. Add it with --source.");
        return { name: path, bytes: await readInputFile(real, MAX_DOCUMENT_BYTES) };
      } catch (cause) {
        throw new SourceError(messageOf(cause), { code: "source_unreadable", cause });
      }
    },
    tree: folderTree,
    harness: (kind, path) => harnesses[kind](folderTree(path)),
  };
}
