import type { UseQueryOptions } from "@tanstack/react-query";
import type { CardView, SourceText } from "../../api/schemas/cards.js";
import { get } from "../api/client.js";
import { PINNED } from "../api/queries.js";
import { path, withQuery } from "../state/url.js";

/** Keyed by the text's hash, so that a paper is not fetched again for each version that a decision makes. */
export function sourceQuery({ id, version, sources }: CardView, source: string): UseQueryOptions<SourceText> {
  const url = path`/v1/cards/${id}/sources/${source}`;
  const queryKey = [url, sources.find((record) => record.id === source)?.sha256];
  return { queryKey, queryFn: () => get<SourceText>(withQuery(url, { version })), ...PINNED };
}
