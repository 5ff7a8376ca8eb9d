import type { Run } from "../../../core/run.js";
import { isMapping, listOf, textOf, type Mapping } from "../harness/values.js";
import { isBroken, type TaskFiles } from "./task-file.js";
import type { Header, Named, TaskIndex } from "./task-index.js";

/** Opens groups and tags down to their tasks. A member that is broken or missing is left out, with a warning. */
export async function tasksOf(
  named: Named,
  index: TaskIndex,
  files: TaskFiles,
  run: Run,
): Promise<Map<string, Mapping>> {
  const tasks = new Map<string, Mapping>();
  const opened = new Set<string>();
  const faults: Error[] = [];

  async function addFile({ path, folder, kind, name }: Header, overrides: Mapping): Promise<void> {
    run.signal.throwIfAborted();
    if (opened.has(path)) return;
    opened.add(path);
    try {
      const file = await files.merged(path);
      if (kind === "task") tasks.set(name, { ...file, ...overrides });
      else await addMembers(file.task, name, folder, overrides);
    } catch (error) {
      if (!isBroken(error)) throw error;
      faults.push(error);
    }
  }

  async function addMembers(members: unknown, group: string, folder: string, inherited: Mapping): Promise<void> {
    for (const member of listOf(members)) {
      const { task, group: subgroup, ...own } = isMapping(member) ? member : { task: member, group: undefined };
      const name = textOf(task) ?? (task == null ? textOf(subgroup) : undefined);
      const overrides = { ...inherited, ...own };
      const found = name === undefined ? undefined : await index.lookUp(name, run.signal, folder);
      if (name === undefined) await addMembers(task, group, folder, inherited);
      else if (found) for (const header of found.headers) await addFile(header, overrides);
      else if (own.dataset_path ?? own.class) tasks.set(name, overrides);
      else
        run.warn({
          code: "lm_eval_reference",
          message: `lm-evaluation-harness's group ${group} lists ${name}, which the tasks folder lacks.`,
        });
    }
  }

  for (const header of named.headers) await addFile(header, {});
  if (faults[0] && tasks.size === 0) throw faults[0];
  faults.forEach(({ message }) => run.warn({ code: "lm_eval_broken", message }));
  return tasks;
}
