import { AppError } from "@/lib/contracts/errors";
import { APPROVE_OR_SEND_BACK, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { addVote } from "../checkpoints/votes";
import { shortfallOf } from "../checks/shortfall";
import { reopenRun } from "../control/reopen-run";
import { criteriaNamed, idsOf } from "../lookup";
import { requireWholeRun } from "../parts/require-whole-run";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Delivery, Person } from "../state";
import { recordCommand, recordEvidence, type Step } from "../step";
import { listed, shortCommit } from "../text";

const MAX_RACES = 3;
const BY_HAND = "Start a new run from that branch, or have an admin merge the run's branch by hand.";

/** "Merge": brings a finished run into the project's default branch. */
export function startDelivery(step: Step, by: Person, branch: string): void {
  requireWholeRun(step, "Merge the whole run once it has finished.");
  const { status, delivery, baseCommit, headCommit } = step.run;
  if (status !== "verified" && status !== "unverified")
    throw new AppError("conflict", "Only a run that is verified, or accepted as unverified, can be merged.");
  if (delivery?.status === "merging" || delivery?.status === "waiting") return;
  if (delivery?.status === "merged")
    throw new AppError("conflict", `This run is already merged into ${delivery.branch}.`);
  if (headCommit === baseCommit)
    throw new AppError("conflict", "This run changed nothing, so there is nothing to merge.");

  recordCommand(step, by, `Merge into ${branch}`);
  step.run.delivery = { status: "waiting", branch, commit: null, detail: null, races: 0 };
  const { required, eligible } = step.settings.approvals;
  if (required === 1 && eligible.includes(by.id)) return beginMerging(step);

  step.events.push({ type: "run.delivery", status: "waiting", detail: null });
  const checkpoint = openCheckpoint(step, {
    type: "approval",
    subject: { kind: "delivery" },
    question: `Merge this run into ${branch}?`,
    context: `${by.name} asks to merge it at ${shortCommit(headCommit)}. It is ${status}.`,
    commits: { from: baseCommit, to: headCommit },
    ...APPROVE_OR_SEND_BACK,
  });
  if (eligible.includes(by.id)) addVote(step, checkpoint, by, null);
}

export function onDeliveryAnswered(step: Step, { approved, text }: Reply, by: Person): void {
  if (approved) return beginMerging(step);
  step.run.delivery = null;
  if (text) reopenRun(step, by, text);
}

function beginMerging(step: Step): void {
  deliveryOf(step).status = "merging";
  step.events.push({ type: "run.delivery", status: "merging", detail: null });
  startReverify(step);
}

function startReverify(step: Step): void {
  const proven = step.criteria.filter(({ ratcheted }) => ratcheted);
  startPhase(step, "reverify", { commit: step.run.headCommit, criteria: idsOf(proven) });
}

export function onReverified(
  step: Step,
  phase: Phase<"reverify">,
  { branchHead, commit, conflicts, checks }: PhaseResults["reverify"],
): void {
  const { branch } = deliveryOf(step);
  if (conflicts.length > 0) {
    endPhase(step, phase, "failed", `Conflicts in ${listed(conflicts)}`);
    return refuseDelivery(step, `${branch} has moved, and conflicts with this run in ${listed(conflicts)}. ${BY_HAND}`);
  }

  recordEvidence(step, phase, checks);
  const isNewTree = commit !== phase.spec.commit && commit !== branchHead;
  const shortfall = isNewTree ? shortfallOf(checks, commit, criteriaNamed(step, phase.spec.criteria)) : null;
  if (shortfall) {
    endPhase(step, phase, "failed", shortfall.summary);
    return refuseDelivery(
      step,
      `${branch} has moved, and the two together do not pass. ${shortfall.summary}. ${BY_HAND}`,
    );
  }
  endPhase(step, phase, "passed", isNewTree ? `${branch} has moved; every check passed again` : "Nothing new to check");
  startPhase(step, "deliver", { commit, expectedHead: branchHead });
}

export function onDelivered(step: Step, phase: Phase<"deliver">, { moved }: PhaseResults["deliver"]): void {
  const delivery = deliveryOf(step);
  if (moved) {
    endPhase(step, phase, "passed", `${delivery.branch} is at ${shortCommit(phase.spec.commit)}`);
    Object.assign(delivery, { status: "merged", commit: phase.spec.commit });
    step.events.push({ type: "run.delivery", status: "merged", detail: null });
    return;
  }
  endPhase(step, phase, "failed", `${delivery.branch} moved during the checks`);
  delivery.races += 1;
  if (delivery.races < MAX_RACES) startReverify(step);
  else refuseDelivery(step, `${delivery.branch} keeps moving while the checks run. Try again when it is quiet.`);
}

export function refuseDelivery(step: Step, detail: string): void {
  Object.assign(deliveryOf(step), { status: "refused", detail });
  step.events.push({ type: "run.delivery", status: "refused", detail });
}

function deliveryOf({ run }: Step): Delivery {
  if (!run.delivery) throw new Error(`The run ${run.id} is not being merged.`);
  return run.delivery;
}
