import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Tabs } from "radix-ui";
import { type ComponentType, type ReactNode, useState } from "react";
import { Panel } from "@/app/_ui/panel";
import { Tag } from "@/app/_ui/tag";
import { ActivityTab } from "../_activity/activity-tab";
import { PartAtWork } from "../_parts/part-at-work";
import { ProofTab } from "../_proof/proof-tab";
import { usePhases, useRun } from "./run-context";
import { runQueries } from "./run-queries";
import { ToolsSlotContext } from "./tab-tools";
import { goTo, type Tab, tabsOf, useAddress } from "./use-address";
import dynamic from "next/dynamic";
import { Loading } from "@/app/_ui/states";

const ChangesTab = dynamic(async () => (await import("../_changes/changes-tab")).ChangesTab, {
  loading: () => <Loading />,
});
const HistoryTab = dynamic(async () => (await import("../_history/history-tab")).HistoryTab, {
  loading: () => <Loading />,
});
const InterviewTab = dynamic(async () => (await import("../_interview/interview-tab")).InterviewTab, {
  loading: () => <Loading />,
});
const PartsTab = dynamic(async () => (await import("../_parts/parts-tab")).PartsTab, { loading: () => <Loading /> });
const PipelineTab = dynamic(async () => (await import("../_pipeline/pipeline-tab")).PipelineTab, {
  loading: () => <Loading />,
});
const PlanTab = dynamic(async () => (await import("../_plan/plan-tab")).PlanTab, { loading: () => <Loading /> });
const ReportTab = dynamic(async () => (await import("../_report/report-tab")).ReportTab, {
  loading: () => <Loading />,
});

const CONTENTS: Record<Tab, { name: string; Content: ComponentType; Badge?: ComponentType }> = {
  parts: { name: "Parts", Content: PartsTab },
  interview: { name: "Interview", Content: InterviewTab },
  proof: { name: "Proof", Content: ProofTab },
  activity: { name: "Activity", Content: ActivityTab, Badge: LiveCount },
  plan: { name: "Plan", Content: PlanTab },
  pipeline: { name: "Pipeline", Content: PipelineTab },
  changes: { name: "Changes", Content: ChangesTab, Badge: FileCount },
  history: { name: "History", Content: HistoryTab },
  report: { name: "Report", Content: ReportTab },
};

export const tabName = (tab: Tab): string => CONTENTS[tab].name;

export function RunTabs({ className }: { className: string }): ReactNode {
  const run = useRun();
  const { tab } = useAddress();
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const { Content } = CONTENTS[tab];
  return (
    <Tabs.Root asChild value={tab} onValueChange={(chosen) => goTo({ tab: chosen as Tab })}>
      <Panel aria-label="The run's work" className={clsx("@container flex flex-col", className)}>
        <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-3 px-4 shadow-[inset_0_-1px_var(--color-line)]">
          <Tabs.List aria-label="Views of the run" className="flex flex-wrap gap-x-3 @md:gap-x-5">
            {tabsOf(run).map((value) => (
              <TabButton key={value} tab={value} />
            ))}
          </Tabs.List>
          <div ref={setSlot} className="flex min-w-0 items-center gap-2 py-2 empty:hidden" />
        </div>
        <Tabs.Content
          key={tab}
          value={tab}
          className="relative min-h-0 flex-1 scroll-pb-32 overflow-y-auto -outline-offset-2"
        >
          <ToolsSlotContext value={slot}>
            {tab === "activity" && <PartAtWork />}
            <Content />
          </ToolsSlotContext>
        </Tabs.Content>
      </Panel>
    </Tabs.Root>
  );
}

function TabButton({ tab }: { tab: Tab }): ReactNode {
  const { name, Badge } = CONTENTS[tab];
  return (
    <Tabs.Trigger
      value={tab}
      className="text-text-3 hover:text-text aria-selected:border-b-text aria-selected:text-text flex h-9 items-center gap-1.5 border-y-2 border-transparent font-medium -outline-offset-2 @md:h-11"
    >
      {name}
      {Badge && <Badge />}
    </Tabs.Trigger>
  );
}

function LiveCount(): ReactNode {
  const live = usePhases().filter((phase) => phase.status === "running").length;
  return live > 0 && <Tag tone="accent">{live} live</Tag>;
}

function FileCount(): ReactNode {
  const run = useRun();
  const { data } = useQuery({
    ...runQueries.changes(run.id, {}, run.headCommit),
    enabled: run.headCommit !== run.baseCommit,
    placeholderData: (earlier) => earlier,
  });
  return data && <Tag className="@max-md:hidden">{data.files.length}</Tag>;
}
