const LIST = new Intl.ListFormat("en-GB", { type: "conjunction" });

/** "a, b and c" */
export function joinList(items: readonly string[]): string {
  return LIST.format(items);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 claim", "1,200 claims" */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
