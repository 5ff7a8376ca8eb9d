import { InputError } from "../../core/errors.js";
import type { FileTree } from "../../core/ports/file-tree.js";
import type { Harness } from "../../core/ports/harness.js";
import type { HarnessKind, LocalFiles } from "../../core/ports/source-tools.js";
import { decodeText } from "../../core/text/decode.js";

const plain = (path: string): string => path.replaceAll("\\", "/");

/** Uploads, offered to the resolver as if they were the only files there are. No path leads from them to the disk. */
export function memoryFiles(
  files: ReadonlyMap<string, Uint8Array>,
  harnesses: Record<HarnessKind, (tree: FileTree) => Harness>,
): LocalFiles {
  const under = (folder: string): string[] =>
    [...files.keys()].flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])).sort();
  const tree = (path: string): FileTree => ({
    uri: plain(path),
    revision: null,
    list: async () => under(plain(path)),
    async read(file) {
      const bytes = files.get(`${plain(path)}/${file}`);
      return bytes && decodeText(bytes);
    },
  });
  return {
    kindOf: async (path) => (files.has(plain(path)) ? "file" : under(plain(path)).length > 0 ? "folder" : undefined),
    async read(path) {
      const bytes = files.get(plain(path));
      if (!bytes) throw new InputError(`${path} is not among the uploaded files.`, { code: "file_unreadable" });
      return { name: plain(path), bytes };
    },
    tree,
    harness: (kind, path) => harnesses[kind](tree(path)),
  };
}
