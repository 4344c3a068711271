import { AppError } from "@/lib/contracts/errors";
import { withdrawCheckpoints } from "../checkpoints/open";
import { requireWholeRun } from "../parts/require-whole-run";
import { requestPlan } from "../planning/request-plan";
import type { Person } from "../state";
import { setStage, type Step } from "../step";
import { setStatus } from "./status";

/** The whole diff was reviewed and sent back: the run goes to work again, and must be verified anew. */
export function reopenRun(step: Step, by: Person, text: string): void {
  requireWholeRun(step, "It has ended, so ask for changes on the whole run.");
  const { run } = step;
  if (run.status !== "verified" && run.status !== "unverified")
    throw new AppError("conflict", "Only a finished run can be sent back to work.");
  if (run.delivery?.status === "merging" || run.delivery?.status === "merged") {
    throw new AppError(
      "conflict",
      `This run has gone into ${run.delivery.branch}. Start a new run for further changes.`,
    );
  }

  withdrawCheckpoints(step, () => true, `${by.name} requested changes`);
  Object.assign(run, { delivery: null, endedAt: null });
  Object.assign(run.counts, { replans: 0, verifyRounds: 0 });
  setStatus(step, { status: "running", reason: null });
  setStage(step, "build");
  requestPlan(step, { reason: `${by.name} requested changes to the finished run.`, directions: [text] });
}
