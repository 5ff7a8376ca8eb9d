/** A read-only tree of text files: a local folder, or a repository at one revision. Paths use `/`. */
export interface FileTree {
  /** The folder, or the repository's web address. */
  readonly uri: string;
  /** The commit, where one is known. */
  readonly revision: string | null;
  /** For a tree on GitHub: `owner/name`, and the tree's folder in it. */
  readonly github?: { repo: string; folder: string };
  /** Every file's path, or `undefined` if the tree cannot be listed. */
  list(): Promise<string[] | undefined>;
  /** `undefined` if there is no such file. */
  read(path: string): Promise<string | undefined>;
}
