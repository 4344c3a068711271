import { Clapperboard, GitBranch, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/app/_ui/copy-button";
import { formatTime } from "@/app/_ui/format";
import { StatusPill } from "@/app/_ui/status-pill";
import { Tag } from "@/app/_ui/tag";
import { ParentBanner } from "../_parts/parent-banner";
import { usePhases, useRun } from "../_run/run-context";
import { Commit } from "../_run/short-names";
import { DeleteRun } from "./delete-run";
import { Figures } from "./figures";
import { RunControls } from "./run-controls";
import { SessionLimit } from "./session-limit";
import { statusSentence } from "./status-sentence";
import { Stepper } from "./stepper";
import { Triage } from "./triage";

/** `trouble`: why the page is not live, while it is not. */
export function RunHeader({ trouble }: { trouble: string | null }): ReactNode {
  const run = useRun();
  return (
    <div className="shrink-0">
      {run.demo && <DemoNotice />}
      <ParentBanner />
      <div className="flex flex-wrap items-center gap-x-6 gap-y-3 px-4 pt-3.5 md:px-5">
        <div className="min-w-0 flex-1 basis-96">
          <h1 title={run.title} className="text-title line-clamp-2 font-semibold wrap-anywhere lg:line-clamp-1">
            {run.title}
          </h1>
          <Status trouble={trouble} />
        </div>
        <Figures />
        <RunControls />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-6 px-4 py-2.5 md:pr-3.5 md:pl-5">
        <Stepper />
        <div className="flex min-w-0 flex-wrap items-center gap-x-3">
          {run.triage && <Triage triage={run.triage} />}
          <p className="text-detail text-text-3 flex min-w-0 items-center gap-1.5">
            <GitBranch size={13} />
            <span className="mono truncate">{run.branch}</span> at
            <span className="text-text-2">
              <Commit>{run.headCommit}</Commit>
            </span>
            <CopyButton text={run.branch} label="Copy the branch's name" className="-ml-1" />
            <DeleteRun />
          </p>
        </div>
      </div>
    </div>
  );
}

function Status({ trouble }: { trouble: string | null }): ReactNode {
  const run = useRun();
  const phases = usePhases();
  return (
    <div className="mt-1 flex items-start gap-2">
      <span role="status" className="flex shrink-0 items-center gap-2">
        <StatusPill status={run.status} />
        {trouble && (
          <Tag>
            <LoaderCircle size={11} className="motion-safe:animate-spin" />
            Reconnecting
          </Tag>
        )}
      </span>
      <p className="text-text-2 min-w-0 pt-px wrap-anywhere">
        {trouble ?? statusSentence(run, phases)}
        <SessionLimit />
        {run.resumesAt &&
          run.status === "paused" &&
          !run.pause &&
          ` That is ${formatTime(run.resumesAt)} where you are.`}{" "}
        {run.checkpoints.some(({ status }) => status === "open") && (
          <a href="#chat" className="link underline lg:hidden">
            See the question
          </a>
        )}
      </p>
    </div>
  );
}

function DemoNotice(): ReactNode {
  return (
    <p className="bg-accent-soft text-detail text-accent flex gap-2 px-4 py-1.5 md:px-5">
      <Clapperboard size={14} className="mt-0.5" />
      <span>
        <strong className="font-semibold">This is the demo.</strong> Only the model’s replies are scripted. The agent
        CLIs, the sandbox and the checks are real, and nothing is billed.
      </span>
    </p>
  );
}
