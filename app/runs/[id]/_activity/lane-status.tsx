import clsx from "clsx";
import { Snowflake } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import { TONE_SOFT } from "@/app/_ui/tone";
import type { PhaseView } from "@/lib/contracts/run-records";
import { Elapsed } from "../_run/elapsed";
import { PHASE_PROGRESS, PROGRESS_NAMES } from "../_run/progress";
import { PHASE_WORDS } from "../_run/words";
import type { Row } from "./fold-rows";
import { underWay } from "./tool-words";

const STRIP = "rounded-control text-detail mt-2.5 flex min-h-7.5 items-center gap-2 px-2.5 py-1";

export function LaneStatus(props: { phase: PhaseView; rows: Row[]; frozenSince?: string }): ReactNode {
  const { phase, rows, frozenSince } = props;
  if (phase.status !== "running") return <Outcome phase={phase} />;
  return frozenSince ? <Frozen since={frozenSince} /> : <Doing phase={phase} rows={rows} />;
}

function Frozen({ since }: { since: string }): ReactNode {
  return (
    <p className={clsx(STRIP, TONE_SOFT.neutral)}>
      <Snowflake size={14} />
      <span className="flex-1 truncate font-medium">Frozen</span>
      <span className="shrink-0">
        for <Elapsed from={since} />
      </span>
    </p>
  );
}

function Doing({ phase, rows }: { phase: PhaseView; rows: Row[] }): ReactNode {
  const { text, since } = underWay(rows) ?? {
    text: phase.role && rows.length > 0 ? "Thinking" : PHASE_WORDS[phase.kind].doing,
    since: rows.at(-1)?.at ?? phase.startedAt ?? phase.queuedAt,
  };
  return (
    <p className={clsx(STRIP, TONE_SOFT.accent)}>
      <ProgressMark state="live" size={14} />
      <span className="flex-1 truncate font-medium">{text}</span>
      <span className="shrink-0">
        for <Elapsed from={since} />
      </span>
    </p>
  );
}

function Outcome({ phase }: { phase: PhaseView }): ReactNode {
  const state = PHASE_PROGRESS[phase.status];
  return (
    <p className={clsx(STRIP, TONE_SOFT[state === "failed" ? "failed" : "neutral"])}>
      <ProgressMark state={state} size={14} />
      <span className="line-clamp-2 wrap-anywhere">{phase.summary ?? PROGRESS_NAMES[state]}</span>
    </p>
  );
}
