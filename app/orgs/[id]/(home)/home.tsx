"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Activity, Inbox } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Card, PageHeading, Section } from "@/app/_shell/page-parts";
import { ButtonLink } from "@/app/_ui/button";
import { DemoButton } from "@/app/_ui/demo-button";
import { plural } from "@/app/_ui/format";
import { ShowMore } from "@/app/_ui/paging";
import { queries } from "@/app/_ui/queries";
import { RunTable } from "@/app/_ui/run-table";
import { Empty, ErrorState, Loaded } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import { useWaitingCount } from "@/app/_ui/use-waiting-count";
import type { RunSummary } from "@/lib/contracts/runs";
import { StartButtons } from "./start-buttons";
import { WaitingList } from "./waiting-list";

export function Home({ orgId }: { orgId: string }): ReactNode {
  const runs = useQuery(queries.runs(orgId));
  const waiting = useWaitingCount(orgId);
  const mayStart = useCan(orgId, "run.start");
  return (
    <>
      <PageHeading
        title="Waiting on you"
        detail={waiting > 0 && plural(waiting, "checkpoint") + (waiting > 1 ? ", oldest first" : "")}
        actions={mayStart && <StartButtons orgId={orgId} />}
      />
      <Loaded query={runs}>{(loaded) => <Runs orgId={orgId} runs={loaded} />}</Loaded>
    </>
  );
}

function Runs({ orgId, runs }: { orgId: string; runs: RunSummary[] }): ReactNode {
  const waiting = runs.filter((run) => run.openCheckpoints.some(({ yours }) => yours));
  const active = runs.filter((run) => !waiting.includes(run));
  const ended = useInfiniteQuery(queries.endedRuns(orgId));
  const finished = ended.data?.filter(({ id }) => !runs.some((run) => run.id === id)) ?? [];

  // A run that leaves the open ones has ended, and must not be missing from the page meanwhile.
  const openIds = runs.map(({ id }) => id).join();
  const { refetch } = ended;
  useEffect(() => void refetch(), [openIds, refetch]);

  return (
    <>
      {waiting.length > 0 ? (
        <WaitingList orgId={orgId} runs={waiting} />
      ) : (
        <Card className="text-text-2 flex items-center gap-4 px-4 py-4">
          <Inbox size={16} /> Nothing needs you. When a run has a question or wants approval, it appears here.
        </Card>
      )}
      {ended.isLoadingError && <ErrorState error={ended.error} onRetry={refetch} />}
      {runs.length === 0 && ended.data?.length === 0 && <NoRuns orgId={orgId} />}
      {active.length > 0 && (
        <Section title="Active runs" detail={plural(active.length, "that does not need you", "that do not need you")}>
          <RunTable runs={active} showProject />
        </Section>
      )}
      {finished.length > 0 && (
        <Section title="Recently finished">
          <RunTable runs={finished} showProject />
          <ShowMore query={ended}>Show earlier runs</ShowMore>
        </Section>
      )}
    </>
  );
}

function NoRuns({ orgId }: { orgId: string }): ReactNode {
  const action = useCan(orgId, "run.start") && (
    <>
      <ButtonLink href={`/orgs/${orgId}/new`}>Describe a project</ButtonLink>
      <DemoButton orgId={orgId} />
    </>
  );
  return (
    <Section title="Active runs">
      <Card>
        <Empty icon={Activity} title="No runs yet" action={action}>
          A run carries one brief to a branch, with evidence for each criterion.
        </Empty>
      </Card>
    </Section>
  );
}
