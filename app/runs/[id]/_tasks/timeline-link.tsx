import type { ReactNode } from "react";
import { LINE_UP_NAMES } from "@/lib/contracts/crew";
import type { AttemptView } from "@/lib/contracts/runs";
import { counted } from "@/lib/core/text";
import { goTo } from "../_run/use-address";

/** An attempt's line-up and peer reviews, which open to its lanes and timeline. */
export function TimelineLink({ attempt: { id, lineUp, peerReviews } }: { attempt: AttemptView }): ReactNode {
  const facts = [
    lineUp && `Crew: ${LINE_UP_NAMES[lineUp.name]}`,
    peerReviews > 0 && counted(peerReviews, "peer review"),
  ];
  if (!facts.some(Boolean)) return null;
  return (
    <button
      type="button"
      title={lineUp?.why}
      className="hover:text-text block min-h-6 text-left underline underline-offset-2"
      onClick={() => goTo({ tab: "activity", attempt: id })}
    >
      {facts.filter(Boolean).join(", ")}
    </button>
  );
}
