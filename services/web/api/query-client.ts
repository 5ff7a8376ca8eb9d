import { QueryCache, QueryClient } from "@tanstack/react-query";
import { hasStatus } from "./client.js";

export const ME = "/v1/me";

/** Every query's key begins with its URL. */
export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    // A key was revoked or keys were turned on: asking who we are brings up the sign-in page.
    onError: (error, { queryKey }) => {
      if (hasStatus(error, 401) && queryKey[0] !== ME) void queryClient.invalidateQueries({ queryKey: [ME] });
    },
  }),
  defaultOptions: {
    // The server is often on this machine, so the browser's idea of being offline says nothing about it.
    queries: { networkMode: "always", retry: (failures, error) => failures < 1 && hasStatus(error, 0) },
    mutations: { networkMode: "always" },
  },
});

/** Reads again whatever a change on the server may have touched. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: (query) => !query.isStatic() && query.queryKey[0] !== ME });
}
