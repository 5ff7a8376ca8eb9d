import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf, SourceError } from "../../core/errors.js";
import type { FileTree } from "../../core/ports/file-tree.js";
import { decodeText } from "../../core/text/decode.js";

const MAX_FILE_BYTES = 16 * 2 ** 20;
const ABSENT = new Set(["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

/** Where a path in a folder really leads, or `undefined` if that is outside the folder. */
export async function realPathWithin(folder: string, path: string): Promise<string | undefined> {
  const real = await realpath(join(folder, path));
  const steps = relative(await realpath(folder), real);
  return steps.split(sep)[0] === ".." || isAbsolute(steps) ? undefined : real;
}

async function filesUnder(root: string, folder: string): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const paths = entries
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .map(async (entry) => (entry.isDirectory() ? filesUnder(root, `${folder}${entry.name}/`) : [folder + entry.name]));
  return (await Promise.all(paths)).flat();
}

/** The files of a local folder, without hidden ones. No path and no symbolic link leads out of it. */
export function folderTree(path: string): FileTree {
  const root = resolve(path);
  const unreadable = (what: string, cause: unknown): SourceError =>
    new SourceError(`Cannot read ${what} (${messageOf(cause)}). Check the path.`, { code: "source_unreadable", cause });
  let listing: Promise<string[]> | undefined;

  return {
    uri: root,
    revision: null,
    list: () =>
      (listing ??= filesUnder(root, "").then(
        (files) => files.sort(),
        (cause: unknown) => Promise.reject(unreadable(`the folder ${root}`, cause)),
      )),
    async read(file) {
      try {
        const real = await realPathWithin(root, file);
        if (!real) return undefined;
        if ((await stat(real)).size > MAX_FILE_BYTES) throw new Error("it is larger than the limit of 16 MiB");
        return decodeText(await readFile(real));
      } catch (cause) {
        if (ABSENT.has((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
        throw unreadable(join(root, file), cause);
      }
    },
  };
}
