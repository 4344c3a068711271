import { ACCEPT_UNVERIFIED, CANCEL_RUN, GO_ON_WITHOUT } from "../checkpoints/obstacle";
import { openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { endRun } from "../control/end-run";
import type { Step } from "../step";
import type { Part } from "./family";
import { heldBackBy, manifestOf, nameOf, partNumbered, partsListed } from "./manifest";
import { criteriaOf } from "./part-criteria";

const RUN_AGAIN = "Run it again";

/** Its work stays on its own branch, so nothing that passed there counts for the parent. */
export function stopPart(step: Step, part: Part, why: string): void {
  Object.assign(part, { status: "stopped", summary: why, progress: null, result: null } satisfies Partial<Part>);
  for (const criterion of criteriaOf(step, part))
    Object.assign(criterion, { verdict: "pending", commit: null, confirmedBy: null });
}

export function askAboutStoppedPart(step: Step, part: Part): void {
  const held = heldBackBy(manifestOf(step), part);
  const hasWork = step.run.headCommit !== step.run.baseCommit;
  openCheckpoint(step, {
    type: "stuck",
    subject: { kind: "stopped_part", part: part.number },
    question: `${nameOf(part)} was not delivered. What should happen to it?`,
    context: [
      part.summary,
      held.length > 0 && `It holds back ${partsListed(held)}.`,
      "Running it again starts from what the other parts have delivered. Without it, the rest goes on, and the whole run cannot be verified.",
    ]
      .filter(Boolean)
      .join(" "),
    options: [RUN_AGAIN, GO_ON_WITHOUT, ...(hasWork ? [ACCEPT_UNVERIFIED] : []), CANCEL_RUN],
    recommendation: RUN_AGAIN,
  });
}

export function onStoppedPartAnswered(step: Step, number: number, { option }: Reply): void {
  if (option === CANCEL_RUN) return endRun(step, "cancelled");
  if (option === ACCEPT_UNVERIFIED) return endRun(step, "unverified");
  partNumbered(manifestOf(step), number).status = option === GO_ON_WITHOUT ? "left_out" : "pending";
}
