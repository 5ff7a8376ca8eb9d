import { posix } from "node:path";
import type { FileTree } from "../../../core/ports/file-tree.js";
import { nameKey } from "../harness/names.js";
import { mapInTurns, textOf, textsOf, unique, type Mapping } from "../harness/values.js";
import { isBroken, parseTaskYaml, TaskFiles } from "./task-file.js";

/** What a file is called and what it loads. */
export interface Header {
  path: string;
  /** The nearest folder above it that has a README, or else its top folder: one benchmark, as a rule. */
  folder: string;
  kind: "task" | "group";
  name: string;
  tags: string[];
  repo?: string;
}

/** A group, a task, a tag or a folder, with the files that bear the name. */
export interface Named {
  name: string;
  headers: Header[];
}

const HEADER_ENTRY = /^["']?(task|group|tag|include|dataset_path)["']? *:(.*(?:\n(?:[ \t#-].*)?(?=\n|$))*)/gm;
const PLAIN_VALUE = /^\s+(["']?)([\w./-]+)\1\s*$/;

/** Picks out the keys that name a file. Parsing fourteen thousand files whole would take ten times as long. */
function parseHeader(text: string): Mapping {
  const header: Mapping = {};
  for (const [entry, key = "", value = ""] of text.matchAll(HEADER_ENTRY)) {
    try {
      header[key] = PLAIN_VALUE.exec(value)?.[2] ?? parseTaskYaml(entry)[key];
    } catch {
      // The file keeps its other names, and reading it reports the fault.
    }
  }
  return header;
}

/** The names in a tree of task files. A folder is indexed only when a name may be in it. */
export class TaskIndex {
  private readonly pathsByFolder = new Map<string, string[]>();
  private readonly indexed = new Map<string, Header[]>();
  private readonly files: TaskFiles;

  constructor(tree: FileTree, paths: string[]) {
    this.files = new TaskFiles(tree, parseHeader);
    const documented = new Set(paths.filter((path) => /\/readme\.md$/i.test(path)).map(posix.dirname));
    for (const path of paths.filter((each) => /\.ya?ml$/i.test(each)).sort()) {
      let folder = posix.dirname(path);
      while (folder.includes("/") && !documented.has(folder)) folder = posix.dirname(folder);
      const held = this.pathsByFolder.get(folder) ?? [];
      held.push(path);
      this.pathsByFolder.set(folder, held);
    }
  }

  get folders(): string[] {
    return [...this.pathsByFolder.keys()];
  }

  async inFolder(folder: string, signal: AbortSignal): Promise<Header[]> {
    const headers =
      this.indexed.get(folder) ??
      (await mapInTurns(this.pathsByFolder.get(folder) ?? [], signal, (path) => this.header(path, folder))).flat();
    this.indexed.set(folder, headers);
    return headers;
  }

  /** Looks first in `home` and the folders that are named alike, and only then in all. */
  async lookUp(name: string, signal: AbortSignal, home?: string): Promise<Named | undefined> {
    const key = nameKey(name);
    const keyOf = (folder: string): string => nameKey(posix.basename(folder));
    const alike = this.folders.filter((folder) => keyOf(folder) !== "" && key.startsWith(keyOf(folder)));
    alike.sort((one, other) => keyOf(other).length - keyOf(one).length);
    for (const folder of unique([...(home ? [home] : []), ...alike])) {
      const headers = await this.inFolder(folder, signal);
      const found = match(name, headers, folder === home);
      if (found) return found;
      const tasks = headers.filter(({ kind }) => kind === "task");
      if (keyOf(folder) === key && tasks.length > 0) return { name: posix.basename(folder), headers: tasks };
    }
    const all: Header[][] = [];
    for (const folder of this.folders) all.push(await this.inFolder(folder, signal));
    return match(name, all.flat(), home !== undefined);
  }

  private async header(path: string, folder: string): Promise<Header[]> {
    const own = (await this.files.own(path)) ?? {};
    const merged = await this.files.merged(path).catch((error: unknown) => {
      if (isBroken(error)) return own;
      throw error;
    });
    const task = textOf(own.task);
    const name = task ?? (Array.isArray(own.task) ? textOf(own.group) : undefined);
    if (!name) return [];
    // Before tags existed, a task named its groups itself.
    const tags = task ? textsOf(merged.tag ?? merged.group) : [];
    return [{ path, folder, kind: task ? "task" : "group", name, tags, repo: textOf(merged.dataset_path) }];
  }
}

function match(wanted: string, headers: Header[], exactly: boolean): Named | undefined {
  const key = nameKey(wanted);
  const tests = [(name: string): boolean => name === wanted, (name: string): boolean => nameKey(name) === key];
  for (const fits of exactly ? tests.slice(0, 1) : tests) {
    const named = headers.filter(({ name }) => fits(name));
    const header = named.find(({ kind }) => kind === "group") ?? named[0];
    if (header) return { name: header.name, headers: [header] };
    const tag = headers.flatMap(({ tags }) => tags).find(fits);
    if (tag) return { name: tag, headers: headers.filter(({ tags }) => tags.includes(tag)) };
  }
  return undefined;
}
