import { isMapping } from "../../core/values.js";
import { textAt } from "../files/json-values.js";

const LOCAL_PATH = /^(\/|~|\.{1,2}[/\\]|[a-z]:[/\\]|\\\\|[a-z][a-z0-9+]*:\/\/)|\\/i;
const UNTELLING_FOLDER =
  /^(checkpoints?|ckpt|snapshots|final|latest|best|model|hf|merged|(checkpoint|(global_)?step|epoch)[-_]?\d+)$/i;

/** A model, task or data set by name: of a path or an address, only the end that names it. */
export function withoutPath(name: string): string {
  if (!LOCAL_PATH.test(name) && name.split("/").length <= 4) return name;
  const cached = /models--([^/\\]+?)--([^/\\]+)/.exec(name);
  if (cached) return `${cached[1]}/${cached[2]}`;
  const parts = name
    .replace(/[?#].*/s, "")
    .split(/[/\\@]/)
    .filter(Boolean);
  const telling = parts.findLastIndex((part) => !UNTELLING_FOLDER.test(part));
  return parts.slice(Math.max(telling, parts.length - 3, 0)).join("/");
}

/** `k=v,k=v` as command lines take it, or the object that it became. */
export function parseArguments(value: unknown): Record<string, unknown> {
  if (isMapping(value)) return value;
  const pairs = (textAt(value) ?? "").split(",").map((pair) => pair.split(/=(.*)/s));
  return Object.fromEntries(pairs.map(([key = "", text = ""]) => [key.trim(), text.trim()]));
}

/** The given settings that are short plain values. A reader names each one that it wants: none is copied wholesale. */
export function chosenSettings(settings: Record<string, unknown>): Record<string, string> {
  const chosen = Object.keys(settings).flatMap((name) => {
    const text = textAt(settings, name);
    return text === undefined || text.length > 120 || LOCAL_PATH.test(text) ? [] : [[name, text]];
  });
  return Object.fromEntries(chosen);
}

/** An ISO time, from one or from epoch seconds. */
export function isoDate(value: unknown): string | undefined {
  const text = textAt(value) ?? "";
  const date = new Date(/^\d{9,}(\.\d*)?$/.test(text) ? Number(text) * 1000 : text);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
