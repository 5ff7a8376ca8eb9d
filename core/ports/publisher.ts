export interface Publication {
  /** A Hub data set repository, `owner/name`. */
  repo: string;
  branch?: string;
  /** Proposes the change instead of committing it. */
  pullRequest?: boolean;
  title: string;
  files: [path: string, content: string][];
}

export interface Publisher {
  /** Commits all the files or none, and gives the address of the commit or pull request. */
  commit(publication: Publication, signal: AbortSignal): Promise<string>;
}
