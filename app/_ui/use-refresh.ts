import { type QueryKey, useQueryClient } from "@tanstack/react-query";

/** Reads the given queries again, with everything under their keys. Await it after a change. */
export function useRefresh(...stale: { queryKey: QueryKey }[]): () => Promise<unknown> {
  const client = useQueryClient();
  return () => Promise.all(stale.map(({ queryKey }) => client.invalidateQueries({ queryKey })));
}
