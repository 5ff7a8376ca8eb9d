import type { Run } from "../../../core/run.js";
import { isMapping, listOf, textOf, type Mapping } from "../../../core/values.js";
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

  async function unlessBroken(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isBroken(error)) throw error;
      faults.push(error);
    }
  }

  async function addFile(header: Header, overrides: Mapping): Promise<void> {
    run.signal.throwIfAborted();
    if (opened.has(header.path)) return;
    opened.add(header.path);
    await unlessBroken(async () => {
      const file = await files.merged(header.path);
      if (header.kind === "task") tasks.set(header.name, { ...file, ...overrides });
      else await addMembers(file.task, header, overrides);
    });
  }

  async function addMembers(members: unknown, group: Header, inherited: Mapping): Promise<void> {
    for (const member of listOf(members)) await unlessBroken(() => addMember(member, group, inherited));
  }

  /** A member is a name, a task with settings of its own, or a group that is written in place. */
  async function addMember(member: unknown, group: Header, inherited: Mapping): Promise<void> {
    const { task, group: subgroup, ...own } = isMapping(member) ? member : { task: member, group: undefined };
    const overrides = { ...inherited, ...(await files.withIncludes(own, group.path)) };
    const name = textOf(task ?? subgroup);
    if (name === undefined) return addMembers(task, group, overrides);
    const found = await index.lookUp(name, run.signal, group.folder);
    if (found) {
      for (const header of found.headers) await addFile(header, overrides);
    } else if (overrides.dataset_path ?? overrides.class) {
      tasks.set(name, overrides);
    } else {
      const message = `lm-evaluation-harness's group ${group.name} lists ${name}, which the tasks folder lacks.`;
      run.warn({ code: "lm_eval_reference", message });
    }
  }

  for (const header of named.headers) await addFile(header, {});
  if (faults[0] && tasks.size === 0) throw faults[0];
  faults.forEach(({ message }) => run.warn({ code: "lm_eval_broken", message }));
  return tasks;
}
