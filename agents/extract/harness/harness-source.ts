import type { FileTree } from "../../../core/ports/file-tree.js";
import type { SourceWriter } from "../../../core/source-writer.js";
import type { Source } from "../../../core/source.js";
import { makeSource } from "../make-source.js";

interface Origin {
  kind: "unitxt" | "lm-eval";
  title: string;
  tree: FileTree;
  /** The files of the tree that the text was made from. */
  paths: Iterable<string>;
}

export function harnessSource({ text, facts }: SourceWriter, { kind, title, tree, paths }: Origin): Source {
  const { uri, revision, github } = tree;
  const source = makeSource({ id: kind, kind, title, uri, revision, text, facts });
  if (!github) return source;
  const inRepo = [...paths].sort().map((path) => (github.folder ? `${github.folder}/${path}` : path));
  return { ...source, upstream: { service: "github", repo: github.repo, paths: inRepo } };
}
