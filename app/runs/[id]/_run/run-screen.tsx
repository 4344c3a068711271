"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { SearchX } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { ButtonLink } from "@/app/_ui/button";
import { Panel } from "@/app/_ui/panel";
import { Empty, Loaded } from "@/app/_ui/states";
import { TopBar } from "@/app/_ui/top-bar";
import { isAppError } from "@/lib/contracts/errors";
import type { RunView } from "@/lib/contracts/runs";
import { Chat } from "../_chat/chat";
import { RunHeader } from "../_header/run-header";
import { EventsContext, useLiveRun } from "../_live/use-live-run";
import { ReviewScreen } from "../_review/review-screen";
import { Milestones } from "../_tasks/milestones";
import { RunContext, useRun } from "./run-context";
import { runQueries } from "./run-queries";
import { RunTabs } from "./run-tabs";
import { useAddress } from "./use-address";
import { RunTopBar } from "../_header/run-top-bar";

export function RunScreen({ runId }: { runId: string }): ReactNode {
  const view = useQuery(runQueries.view(runId));
  const missing = isAppError(view.error) && view.error.code === "not_found";
  if (view.data && !missing) return <LiveRun run={view.data} />;

  return (
    <>
      <TopBar crumbs={[{ label: "Run" }]} />
      <main className="min-h-0 flex-1 p-3">
        <h1 className="sr-only">Run</h1>
        <Panel className="h-full">
          {missing ? (
            <Empty icon={SearchX} title="There is no such run" action={<ButtonLink href="/">Go home</ButtonLink>}>
              Its address may be wrong, or it may belong to an organisation that you are not in.
            </Empty>
          ) : (
            <Loaded query={view}>{() => null}</Loaded>
          )}
        </Panel>
      </main>
    </>
  );
}

function LiveRun({ run }: { run: RunView }): ReactNode {
  const { trouble, subscribe } = useLiveRun(run);
  useEffect(() => {
    document.title = `${run.title} · Proofline`;
  }, [run.title]);

  return (
    <RunContext value={run}>
      <EventsContext value={subscribe}>
        <RunTopBar />
        <main className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
          <RunHeader trouble={trouble} />
          <Columns />
        </main>
      </EventsContext>
    </RunContext>
  );
}

function Columns(): ReactNode {
  const { tab, review } = useAddress();
  const { manifest } = useRun();
  if (review) return <ReviewScreen key={review} checkpointId={review} />;
  // The interview has two columns of its own, and needs the room. A parent has parts, and no milestones.
  const withMilestones = tab !== "interview" && !manifest;
  return (
    <div
      className={clsx(
        "grid grid-cols-1 gap-3 px-3 pb-3 lg:grid-cols-[minmax(0,1fr)_328px] xl:min-h-96 xl:flex-1 xl:grid-rows-1",
        withMilestones && "xl:grid-cols-[256px_minmax(0,1fr)_328px]",
      )}
    >
      {withMilestones && <Milestones className="max-xl:order-last lg:max-xl:col-span-2" />}
      <RunTabs className="max-xl:h-[78dvh]" />
      <Chat className="max-xl:max-h-[78dvh]" />
    </div>
  );
}
