const PART = String.raw`\w(?:[\w.-]{0,94}\w)?`;
const REPO_ID = new RegExp(`^(?:${PART}/)?${PART}$`);

/** Whether `id` has the form of a Hub id, and so is safe inside a URL's path. Old ids have no owner. */
export function isRepoId(id: string): boolean {
  return REPO_ID.test(id) && !id.includes("..");
}
