import { infiniteQueryOptions, type QueryKey, type UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Page } from "@/lib/contracts/paging";
import { Button } from "./button";
import { InlineError } from "./states";

/** For `useInfiniteQuery`. Its `data` is the items of the pages read so far, and a refresh reads all of those again. */
export function pagedQuery<Name extends string, Read extends Page<Name, unknown>>(
  queryKey: QueryKey,
  name: Name,
  read: (page: { cursor?: string }) => Promise<Read>,
  refetchInterval?: number,
) {
  return infiniteQueryOptions({
    queryKey,
    queryFn: ({ pageParam }) => read({ cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }): Read[Name][number][] => pages.flatMap((page) => page[name]),
    refetchInterval,
  });
}

/** Goes under a list, and shows nothing once its last page is there. */
export function ShowMore({ query, children }: { query: UseInfiniteQueryResult; children: string }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <>
      {query.isFetchNextPageError && <InlineError error={query.error} className="mt-3" />}
      <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()} className="mt-3">
        {children}
      </Button>
    </>
  );
}
