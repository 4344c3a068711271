import { Snowflake } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/app/_ui/format";
import { Tag } from "@/app/_ui/tag";
import { type CycleView, type PeerReview, SEAT_NAMES } from "@/lib/contracts/crew";
import { CLI_NAMES } from "@/lib/contracts/words";
import { Elapsed } from "../../_run/elapsed";
import { causeWords, CYCLE_STAGES, DECISIONS, PEER_VERDICTS } from "./words";

/** One peer review, across every lane that it held still. */
export function CycleBand({ cycle }: { cycle: CycleView }): ReactNode {
  const { number, stage, triggers, reviews, direction, startedAt, endedAt } = cycle;
  const decision = cycle.decision && DECISIONS[cycle.decision];
  return (
    <div
      role="group"
      aria-label={`Peer review ${number}`}
      className="rounded-card bg-sunken mx-2 my-1 border px-2.5 py-2"
    >
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Snowflake size={14} className="text-text-3" />
        <span className="text-text font-medium">Peer review {number}</span>
        {decision && (
          <Tag tone={stage === "ended" && decision.tone === "person" ? "neutral" : decision.tone}>{decision.name}</Tag>
        )}
        {stage === "ended" ? !decision && <Tag>Called off</Tag> : <Tag tone="accent">{CYCLE_STAGES[stage]}</Tag>}
        <span className="text-text-3 ml-auto">
          {formatTime(startedAt)}, work held for <Elapsed from={startedAt} to={endedAt} />
        </span>
      </div>
      <p className="text-text-3 mt-0.5 wrap-anywhere">{[...triggers.map(causeWords), decision?.meaning].join(" ")}</p>
      {reviews.map((review, index) => (
        <Verdict key={index} review={review} />
      ))}
      {direction && (
        <p className="mt-1.5 wrap-anywhere whitespace-pre-line">
          <span className="text-text font-medium">{cycle.decision === "stop" ? "People" : "The lead"}:</span>{" "}
          {direction}
        </p>
      )}
    </div>
  );
}

function Verdict({ review: { vendor, verdict, ownWork, summary, findings } }: { review: PeerReview }): ReactNode {
  return (
    <div className="mt-1.5 wrap-anywhere">
      <p>
        <span className="text-text font-medium">
          {CLI_NAMES[vendor]}: {verdict ? PEER_VERDICTS[verdict] : "No usable review"}.
        </span>{" "}
        {summary}
        {ownWork && <span className="text-text-3"> It read its own vendor&apos;s work, since no other was left.</span>}
      </p>
      {findings.map(({ to, text }, index) => (
        <p key={index} className="mt-0.5 ml-1 border-l pl-2 whitespace-pre-line">
          <span className="text-text-3">To {SEAT_NAMES[to]}:</span> {text}
        </p>
      ))}
    </div>
  );
}
