import { SourceError } from "../../../core/errors.js";
import type { FileTree } from "../../../core/ports/file-tree.js";
import type { Harness } from "../../../core/ports/harness.js";
import { isSameRepo, nameKey, repoName } from "../harness/names.js";
import { familyOf } from "./family.js";
import { readEntry } from "./read-entry.js";
import { TaskIndex, type Header } from "./task-index.js";

async function foldersOf(index: TaskIndex, signal: AbortSignal): Promise<{ family: string; tasks: Header[] }[]> {
  const folders = [];
  for (const folder of index.folders) {
    const headers = await index.inFolder(folder, signal);
    const tasks = headers.filter(({ kind }) => kind === "task");
    if (folder === ".") folders.push(...tasks.map((task) => ({ family: task.name, tasks: [task] })));
    else if (headers.length > 0) folders.push({ family: familyOf(folder, headers), tasks });
  }
  return folders;
}

/** The folder whose tasks mostly load the data set; of several, the one that is named after it. */
async function findByRepo(index: TaskIndex, repo: string, signal: AbortSignal): Promise<string | undefined> {
  const loading = (await foldersOf(index, signal)).filter(
    ({ tasks }) => tasks.filter((task) => task.repo && isSameRepo(task.repo, repo)).length > tasks.length / 2,
  );
  const found =
    loading.length === 1 ? loading[0] : loading.find(({ family }) => nameKey(family) === nameKey(repoName(repo)));
  return found?.family;
}

/** The tasks of EleutherAI's lm-evaluation-harness. Their names are indexed once: make a new one to see a changed tree. */
export function lmEvalHarness(tree: FileTree): Harness {
  let opened: TaskIndex | undefined;

  async function openIndex(): Promise<TaskIndex> {
    if (opened) return opened;
    const paths = await tree.list();
    if (!paths) {
      throw new SourceError(
        `The lm-evaluation-harness tasks at ${tree.uri} cannot be listed. Set BENCHCARD_LM_EVAL_TASKS to a folder or a GitHub address.`,
        { code: "catalog_unlisted" },
      );
    }
    return (opened = new TaskIndex(tree, paths));
  }

  return {
    async families({ signal }) {
      const byId = new Map<string, number>();
      for (const { family, tasks } of await foldersOf(await openIndex(), signal))
        byId.set(family, (byId.get(family) ?? 0) + tasks.length);
      return [...byId].map(([id, members]) => ({ id, family: id, members }));
    },
    async find({ names, repo }, { signal }) {
      const index = await openIndex();
      for (const name of names.filter((each) => nameKey(each) !== "")) {
        const found = await index.lookUp(name, signal);
        if (found) return found.name;
      }
      return repo ? findByRepo(index, repo, signal) : undefined;
    },
    async read(id, run) {
      const index = await openIndex();
      const named = await index.lookUp(id, run.signal);
      return named && readEntry(tree, index, named, run);
    },
  };
}
