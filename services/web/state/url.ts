import { useMemo } from "react";
import { navigate, useSearch } from "wouter/use-browser-location";

type Scalar = string | number | boolean | null | undefined;

/** An empty value leaves its parameter out, and a list repeats it. */
export type Query = Record<string, Scalar | readonly Scalar[]>;

export function withQuery(path: string, query: Query, base = ""): string {
  const params = new URLSearchParams(base);
  for (const [name, given] of Object.entries(query)) {
    params.delete(name);
    for (const value of [given].flat()) if (value != null && value !== "") params.append(name, String(value));
  }
  return params.size > 0 ? `${path}?${params.toString()}` : path;
}

/** A template whose values each stay one segment of the path. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/** This page's address with some parameters changed. */
export function here(changes: Query): string {
  return withQuery(location.pathname, changes, location.search);
}

/** Changes parameters without adding a step to the browser's history. */
export function setParams(changes: Query): void {
  navigate(here(changes), { replace: true });
}

export function useQueryParams(): URLSearchParams {
  const search = useSearch();
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
