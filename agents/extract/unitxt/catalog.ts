import { messageOf, SourceError } from "../../../core/errors.js";
import type { FileTree } from "../../../core/ports/file-tree.js";
import { isMapping, type Mapping, parsePythonJson, textOf } from "../../../core/values.js";

const ENTRY_PATH = /^(cards|benchmarks)(\/[\w+-]+)+\.json$/;

export function pathOf(id: string): string {
  return `${id.replaceAll(".", "/")}.json`;
}

/** Catalogs written before June 2024 have `type`. */
export function typeOf(artifact: Mapping): string {
  return textOf(artifact.__type__) ?? textOf(artifact.type) ?? "";
}

function parseArtifact(text: string, path: string): Mapping {
  try {
    const parsed = parsePythonJson(text);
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

/** The catalog's files, each read and parsed once. */
export class Catalog {
  private readonly files = new Map<string, Mapping | undefined>();

  constructor(readonly tree: FileTree) {}

  /** The ids of all cards and benchmarks, or `undefined` if the tree cannot be listed. */
  async ids(): Promise<string[] | undefined> {
    return (await this.tree.list())
      ?.filter((path) => ENTRY_PATH.test(path))
      .map((path) => path.slice(0, -".json".length).replaceAll("/", "."))
      .sort();
  }

  /** The file as it is written, with its references unresolved. */
  async load(id: string): Promise<Mapping | undefined> {
    if (!this.files.has(id)) {
      const text = await this.tree.read(pathOf(id));
      this.files.set(id, text === undefined ? undefined : parseArtifact(text, pathOf(id)));
    }
    return this.files.get(id);
  }
}
