"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download, ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Card, PageHeading } from "@/app/_shell/page-parts";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";
import { formatDate, formatTime } from "@/app/_ui/format";
import { ShowMore } from "@/app/_ui/paging";
import { Empty, ErrorState, Loading } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { AuditEntryView, AuditFilter } from "@/lib/contracts/audit";
import { Filters } from "./filters";

export function AuditLog({ orgId }: { orgId: string }): ReactNode {
  const [filter, setFilter] = useState<AuditFilter>({});
  const mayRead = useCan(orgId, "audit.read");
  const log = useInfiniteQuery({
    queryKey: ["org", orgId, "audit", filter],
    queryFn: ({ pageParam }) => api.readAuditLog(orgId, { ...filter, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const entries = log.data?.pages.flatMap((page) => page.entries);

  return (
    <>
      <PageHeading
        title="Audit log"
        description="Who changed keys, members, budgets and policies, and who answered what."
        actions={
          mayRead && (
            <DownloadLink href={api.auditCsvUrl(orgId, filter)} icon={Download}>
              Export as CSV
            </DownloadLink>
          )
        }
      />
      {mayRead && <Filters filter={filter} people={log.data?.pages[0]?.people ?? []} onChange={setFilter} />}
      {entries && <Entries entries={entries} />}
      {log.error && !log.isFetchNextPageError ? (
        <ErrorState error={log.error} onRetry={log.refetch} />
      ) : (
        !entries && <Loading />
      )}
      <ShowMore query={log}>Show earlier entries</ShowMore>
    </>
  );
}

function Entries({ entries }: { entries: AuditEntryView[] }): ReactNode {
  return (
    <Card className="@container">
      {entries.length === 0 && <Empty icon={ScrollText} title="No entries match" />}
      <ol className="divide-y">
        {entries.map(({ id, at, actor, action, summary }) => (
          <li
            key={id}
            className="grid grid-cols-[auto_1fr] items-baseline gap-x-4 gap-y-0.5 px-4 py-2 @3xl:grid-cols-[128px_140px_1fr_auto]"
          >
            <time dateTime={at} className="text-detail text-text-3">
              {formatDate(at)}, {formatTime(at)}
            </time>
            <span className="truncate font-medium">{actor.name}</span>
            <span className="text-text-2 min-w-0 wrap-anywhere @max-3xl:col-span-2">{summary}</span>
            <span className="mono text-detail text-text-3 @max-3xl:hidden">{action}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
