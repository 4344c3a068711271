import clsx from "clsx";
import type { ReactNode } from "react";
import type { RunStatus } from "@/lib/contracts/words";
import { type Progress, ProgressMark, VerdictMark } from "./marks";
import { type Tone, TONE_SOFT } from "./tone";

export const RUN_STATUSES: Record<RunStatus, { label: string; tone: Tone; mark: Progress | "proven" }> = {
  running: { label: "Running", tone: "accent", mark: "live" },
  waiting: { label: "Waiting", tone: "person", mark: "waiting" },
  paused: { label: "Paused", tone: "neutral", mark: "paused" },
  verified: { label: "Verified", tone: "proven", mark: "proven" },
  unverified: { label: "Unverified", tone: "neutral", mark: "done" },
  cancelled: { label: "Cancelled", tone: "neutral", mark: "stopped" },
};

export function StatusMark({ status, size }: { status: RunStatus; size?: number }): ReactNode {
  const { mark } = RUN_STATUSES[status];
  return mark === "proven" ? <VerdictMark verdict="pass" size={size} /> : <ProgressMark state={mark} size={size} />;
}

export function StatusPill({ status }: { status: RunStatus }): ReactNode {
  const { label, tone } = RUN_STATUSES[status];
  return (
    <span
      className={clsx(
        "text-detail inline-flex h-5.5 shrink-0 items-center gap-1.5 rounded-full pr-2.5 pl-1.5 font-medium",
        TONE_SOFT[tone],
      )}
    >
      <StatusMark status={status} size={13} />
      {label}
    </span>
  );
}
