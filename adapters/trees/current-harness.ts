import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import type { FileTree } from "../../core/ports/file-tree.js";
import type { Harness } from "../../core/ports/harness.js";
import type { Http } from "../../core/ports/http.js";
import type { Run } from "../../core/run.js";
import type { GitHubClient } from "../github-client.js";
import { folderTree } from "./folder-tree.js";
import { githubTree } from "./github-tree.js";
import { urlTree } from "./url-tree.js";

const GITHUB_FOLDER = /^https:\/\/github\.com\/([\w.-]+\/[\w.-]+)(?:\/tree\/([^/]+)(?:\/(.+))?)?$/;

interface Snapshot {
  /** Changes whenever a file does. Absent if that cannot be told. */
  version?: string;
  open(): Promise<FileTree> | FileTree;
}

interface Clients {
  http: Http;
  github: GitHubClient;
}

/** Synchronous, because a promise for each of thousands of files costs several times the look itself. */
function stampOf(path: string): string {
  try {
    const { mtimeMs, size } = statSync(path);
    return `${path} ${mtimeMs} ${size}`;
  } catch {
    return path;
  }
}

async function folderVersion(tree: FileTree): Promise<string> {
  const stamps = ((await tree.list()) ?? []).map((path) => stampOf(`${tree.uri}/${path}`));
  return createHash("sha256").update(stamps.join("\n")).digest("hex");
}

async function snapshotOf(location: string, { http, github }: Clients, run: Run): Promise<Snapshot> {
  const [, repo, ref, folder = ""] = GITHUB_FOLDER.exec(location) ?? [];
  if (repo) {
    const commit = await github.head({ repo, ref: ref === "HEAD" ? undefined : ref, folder }, run);
    return { version: commit, open: () => githubTree(github, { repo, folder }, commit, run) };
  }
  if (/^https?:\/\//.test(location)) return { open: () => urlTree(http, location, run) };
  const tree = folderTree(location);
  return { version: await folderVersion(tree), open: () => tree };
}

/** The resolver asks again as it learns more, and a miss can mean reading every file. */
function remembering(harness: Harness): Harness {
  const answers = new Map<string, Promise<unknown>>();
  function once<Answer>(question: unknown, ask: () => Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, ask());
    return answers.get(key) as Promise<Answer>;
  }
  return {
    families: (run) => harness.families(run),
    find: (lead, run) => once(lead, () => harness.find(lead, run)),
    read: (id, run) => once(id, () => harness.read(id, run)),
  };
}

/**
 * The harness at a folder, a GitHub address or a plain URL. Each step that uses it looks once for a newer version, and
 * what was indexed is kept for as long as there is none.
 */
export function currentHarness(location: string, create: (tree: FileTree) => Harness, clients: Clients): Harness {
  const byRun = new WeakMap<Run, Promise<Harness>>();
  let latest: { version?: string; harness: Harness } | undefined;

  async function refresh(run: Run): Promise<Harness> {
    const { version, open } = await snapshotOf(location, clients, run);
    if (!latest || !version || latest.version !== version) latest = { version, harness: create(await open()) };
    return remembering(latest.harness);
  }

  function harnessFor(run: Run): Promise<Harness> {
    const harness = byRun.get(run) ?? refresh(run);
    byRun.set(run, harness);
    return harness;
  }

  return {
    families: async (run) => (await harnessFor(run)).families(run),
    find: async (lead, run) => (await harnessFor(run)).find(lead, run),
    read: async (id, run) => (await harnessFor(run)).read(id, run),
  };
}
