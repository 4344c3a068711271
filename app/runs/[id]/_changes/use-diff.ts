import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { z } from "zod";
import { api } from "@/app/_ui/api";
import { useDraft } from "@/app/_ui/brief/use-draft";
import type { ChangesQuery } from "@/lib/contracts/reviews";
import type { ChangesView } from "@/lib/contracts/run-records";
import { type Thread, useThreads } from "../_review/threads";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { type ListedFile, orderFiles } from "./order-files";

const seenSchema = z.record(z.string(), z.string().nullable());

export interface ShownFile extends ListedFile {
  threads: Thread[];
  seen: boolean;
}

export interface DiffState {
  to: string;
  changes: UseQueryResult<ChangesView>;
  files: ShownFile[];
  /** On the whole run, or on files that this diff does not hold. */
  otherThreads: Thread[];
  /** The commit of this person's look before this one. */
  lastLook: string | undefined;
  sinceLastLook: boolean;
  setSinceLastLook: (since: boolean) => void;
  /** Call it when the person touches the diff: a page that was merely left open has not been looked at. */
  noteLook: () => void;
  toggleSeen: (path: string) => void;
}

/** What the file tree and the diff share. `to` is the commit at which `scope` ends. */
export function useDiff(scope: Omit<ChangesQuery, "since">, to: string): DiffState {
  const run = useRun();
  const [lookedAt, setLookedAt] = useState(to);
  const [wantsSince, setSinceLastLook] = useState(false);
  const { data: look } = useQuery({
    queryKey: ["look", run.id, lookedAt],
    queryFn: () => api.recordLook(run.id, lookedAt),
    // One task's diff, or an old checkpoint's, is not a look at the run as it stands.
    enabled: !scope.task && lookedAt === run.headCommit && lookedAt !== run.baseCommit,
    placeholderData: (earlier) => earlier,
    staleTime: Infinity,
    gcTime: 0,
  });
  const looks = !scope.task && to === run.headCommit ? [look?.commit, look?.previous] : [];
  const lastLook = looks.find((commit) => commit && commit !== to) ?? undefined;
  const since = wantsSince ? lastLook : undefined;
  const changes = useQuery({
    ...runQueries.changes(run.id, { ...scope, since }, to),
    placeholderData: (earlier) => earlier,
  });

  const listed = useMemo(() => orderFiles(changes.data?.files ?? []), [changes.data]);
  const threads = useThreads().filter(({ anchor }) => anchor.kind !== "task");
  const seen = useDraft(`seen:${run.id}`, seenSchema, {});
  const files = listed.map((one) => ({
    ...one,
    threads: threads.filter(
      ({ anchor }) => anchor.kind === "line" && [one.file.path, one.file.oldPath].includes(anchor.path),
    ),
    seen: seen.value[one.file.path] === to,
  }));

  return {
    to,
    changes,
    files,
    otherThreads: threads.filter((thread) => !files.some((file) => file.threads.includes(thread))),
    lastLook,
    sinceLastLook: since !== undefined,
    setSinceLastLook,
    noteLook: () => setLookedAt(to),
    toggleSeen: (path) => seen.change({ [path]: seen.value[path] === to ? null : to }),
  };
}
