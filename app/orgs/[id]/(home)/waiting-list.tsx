import {
  BadgeCheck,
  ChevronDown,
  Flag,
  LifeBuoy,
  ListChecks,
  type LucideIcon,
  MessageCircleQuestionMark,
  ShieldCheck,
  Split,
  Wallet,
  Workflow,
  Wrench,
} from "lucide-react";
import Link from "next/link";
import { Accordion } from "radix-ui";
import type { ReactNode } from "react";
import { CheckpointAnswerForm } from "@/app/_ui/checkpoint";
import { ChecksLink, mayBeAboutChecks } from "@/app/_ui/checkpoint/checks-link";
import { NetworkLink } from "@/app/_ui/checkpoint/network-link";
import { formatElapsed } from "@/app/_ui/format";
import { Markdown } from "@/app/_ui/markdown";
import { useNow } from "@/app/_ui/use-now";
import type { RunSummary } from "@/lib/contracts/runs";
import type { CheckpointType } from "@/lib/contracts/words";

const TYPES: Record<CheckpointType, { label: string; icon: LucideIcon; action: string; link?: string }> = {
  clarification: { label: "Question", icon: MessageCircleQuestionMark, action: "See options" },
  criteria: { label: "Criteria", icon: ListChecks, action: "Review", link: "Read the criteria" },
  plan: { label: "Plan", icon: Workflow, action: "Review", link: "Read the criteria and the plan" },
  milestone: { label: "Milestone", icon: Flag, action: "Review", link: "See the changes and their evidence" },
  approval: { label: "Approval", icon: ShieldCheck, action: "Review" },
  decision: { label: "Decision", icon: Split, action: "Decide" },
  confirmation: { label: "Confirm", icon: BadgeCheck, action: "Review" },
  budget: { label: "Budget", icon: Wallet, action: "Decide" },
  environment: { label: "Environment", icon: Wrench, action: "See options" },
  stuck: { label: "Stuck", icon: LifeBuoy, action: "See options" },
};

interface Waiting {
  run: RunSummary;
  checkpoint: RunSummary["openCheckpoints"][number];
}

export function WaitingList({ orgId, runs }: { orgId: string; runs: RunSummary[] }): ReactNode {
  const waiting = runs
    .flatMap((run) => run.openCheckpoints.filter(({ yours }) => yours).map((checkpoint) => ({ run, checkpoint })))
    .sort((a, b) => a.checkpoint.openedAt.localeCompare(b.checkpoint.openedAt));
  return (
    <Accordion.Root
      type="multiple"
      defaultValue={waiting.slice(0, 1).map(({ checkpoint }) => checkpoint.id)}
      className="rounded-card @container divide-y overflow-hidden border"
    >
      {waiting.map((row) => (
        <Accordion.Item key={row.checkpoint.id} value={row.checkpoint.id} className="data-[state=open]:bg-sunken">
          <Summary {...row} />
          <Accordion.Content role="group">
            <Details {...row} orgId={orgId} />
          </Accordion.Content>
        </Accordion.Item>
      ))}
    </Accordion.Root>
  );
}

function Summary({ run, checkpoint }: Waiting): ReactNode {
  const { label, icon: Icon, action } = TYPES[checkpoint.type];
  const now = useNow();
  return (
    <h2>
      <Accordion.Trigger className="group hover:bg-sunken grid w-full grid-cols-[auto_1fr_auto_auto] items-center gap-x-3 gap-y-1 px-4 py-2.5 text-left -outline-offset-2 @3xl:grid-cols-[104px_1fr_116px_52px_116px]">
        <span className="text-person flex items-center gap-2 font-medium">
          <Icon size={15} /> {label}
        </span>
        <span className="min-w-0 @max-3xl:order-last @max-3xl:col-span-4">
          <span className="line-clamp-2 font-medium wrap-anywhere group-aria-expanded:line-clamp-none">
            {checkpoint.question}
          </span>
          <span className="text-detail text-text-3 mt-0.5 block truncate">
            {checkpoint.part ? `${run.title} · ${checkpoint.part.name}` : run.title}
          </span>
        </span>
        <span className="text-text-2 truncate">{run.project.name}</span>
        <span className="text-detail text-text-3 text-right">
          {formatElapsed(now - Date.parse(checkpoint.openedAt))}
        </span>
        <span aria-hidden>
          <span className="rounded-control bg-surface text-detail shadow-panel grid h-7 place-items-center border font-medium group-aria-expanded:hidden @max-3xl:hidden">
            {action}
          </span>
          <ChevronDown
            size={16}
            className="text-text-3 ml-auto hidden group-aria-expanded:block group-aria-expanded:rotate-180 @max-3xl:block"
          />
        </span>
      </Accordion.Trigger>
    </h2>
  );
}

function Details({ run, checkpoint, orgId }: Waiting & { orgId: string }): ReactNode {
  const runId = checkpoint.part?.id ?? run.id;
  return (
    <div className="space-y-3 px-4 pb-4 @3xl:pl-33">
      {checkpoint.context && <Markdown className="text-text-2 max-w-3xl">{checkpoint.context}</Markdown>}
      {checkpoint.form === "network" && <NetworkLink projectId={run.project.id} />}
      {mayBeAboutChecks(checkpoint) && <ChecksLink orgId={orgId} projectId={run.project.id} />}
      {checkpoint.criteriaChanges ? (
        <p className="text-text-2">
          This plan changes the criteria. Read the changes on the run’s page, and answer there.
        </p>
      ) : (
        <CheckpointAnswerForm checkpoint={checkpoint} runId={runId} orgId={orgId} budget={run.budget} />
      )}
      <Link href={`/runs/${runId}`} className="text-detail link inline-block">
        {checkpoint.editable.includes("parts")
          ? "Read and adjust the parts"
          : (TYPES[checkpoint.type].link ?? "Open the run")}
      </Link>
    </div>
  );
}
