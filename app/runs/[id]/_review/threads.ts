import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api } from "@/app/_ui/api";
import { type Draft, useDrafts } from "@/app/_ui/review/drafts";
import type { Anchor, CommentView } from "@/lib/contracts/reviews";
import { useRun } from "../_run/run-context";
import { allPages } from "@/lib/client/paging";

export interface Thread {
  id: string;
  anchor: Anchor;
  /** Empty while the thread is only a draft. */
  comments: CommentView[];
  drafts: Draft[];
}

function threadsOf(comments: CommentView[], drafts: Draft[]): Thread[] {
  const sent = comments
    .filter(({ replyTo }) => replyTo === null)
    .map((first) => ({
      id: String(first.number),
      anchor: first.anchor,
      comments: [first, ...comments.filter(({ replyTo }) => replyTo === first.number)],
      drafts: drafts.filter(({ replyTo }) => replyTo === first.number),
    }));
  const unsent = drafts
    .filter(({ replyTo }) => replyTo === null)
    .map((draft) => ({ id: draft.id, anchor: draft.anchor, comments: [], drafts: [draft] }));
  return [...sent, ...unsent];
}

/** Everyone's comments, kept fresh by the run's stream, with this person's drafts among them. */
export function useThreads(): Thread[] {
  const { id } = useRun();
  const { all } = useDrafts(id);
  const { data } = useQuery({
    queryKey: ["run", id, "comments"],
    queryFn: () => allPages("comments", (page) => api.listComments(id, page)),
  });
  return useMemo(() => threadsOf(data ?? [], all), [data, all]);
}
