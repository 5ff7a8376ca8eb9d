import { messageOf, SourceError } from "../../../core/errors.js";
import type { FileTree } from "../../../core/ports/file-tree.js";
import { isMapping, textOf, type Mapping } from "../harness/values.js";
import { isCatalogId } from "./reference.js";

/** Python writes NaN and Infinity bare. Strings are matched too, so that the same words in them are left alone. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

export function pathOf(id: string): string {
  return `${id.replaceAll(".", "/")}.json`;
}

/** Catalogs written before June 2024 have `type`. */
export function typeOf(artifact: Mapping): string {
  return textOf(artifact.__type__) ?? textOf(artifact.type) ?? "";
}

function parseArtifact(text: string, path: string): Mapping {
  try {
    const parsed: unknown = JSON.parse(
      text.replace(STRING_OR_NON_FINITE, (token) => (token.startsWith('"') ? token : "null")),
    );
    if (isMapping(parsed)) return parsed;
    throw new SyntaxError("it does not hold an object");
  } catch (cause) {
    throw new SourceError(
      `The Unitxt catalog's file ${path} is not valid JSON (${messageOf(cause)}). Mend or remove it.`,
      {
        code: "unitxt_broken",
        cause,
      },
    );
  }
}

/** The catalog's files for the length of one request: each is read and parsed once. */
export class Catalog {
  private readonly files = new Map<string, Promise<Mapping | undefined>>();

  constructor(readonly tree: FileTree) {}

  /** The ids of all cards and benchmarks, or `undefined` if the tree cannot be listed. */
  async ids(): Promise<string[] | undefined> {
    const paths = (await this.tree.list())?.filter((path) => /^(cards|benchmarks)\/[^.]+\.json$/.test(path));
    return paths
      ?.map((path) => path.slice(0, -".json".length).replaceAll("/", "."))
      .filter(isCatalogId)
      .sort();
  }

  /** The file as it is written, with its references unresolved. */
  load(id: string): Promise<Mapping | undefined> {
    const path = pathOf(id);
    const file =
      this.files.get(id) ??
      this.tree.read(path).then((text) => (text === undefined ? undefined : parseArtifact(text, path)));
    this.files.set(id, file);
    return file;
  }
}
