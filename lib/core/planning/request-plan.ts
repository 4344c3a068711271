import type { PhaseKind } from "@/lib/contracts/words";
import { isTakenEarly } from "../by-hand/taken-early";
import { withdrawCheckpoints } from "../checkpoints/open";
import { isHeld, isInIntake, isKind } from "../lookup";
import type { PlanRequest } from "../phase";
import { cancelPhases, startPhase } from "../phases/lifecycle";
import { findingsOfLadder } from "../recovery/ladder";
import { setStage, type Step } from "../step";

const SUPERSEDED = "A new plan was asked for";

export const OVERTAKEN: PhaseKind[] = ["plan", "tryout", "propose", "verify", "assess"];

type Wish = Pick<PlanRequest, "reason"> & Partial<PlanRequest>;

/** Wishes add up until the planner starts. One that comes later restarts it, so that none is lost. */
export function requestPlan(step: Step, wish: Wish): void {
  const { agenda } = step.run;
  const earlier = agenda.planning ?? step.phases.find((phase) => isKind(phase, "plan"))?.spec;
  const joined = (field: "directions" | "failedApproaches" | "findings") => [
    ...(earlier?.[field] ?? []),
    ...(wish[field] ?? []),
  ];
  const leading = wish.purpose === "refresh" && earlier ? earlier : wish;

  agenda.planning = {
    purpose: leading.purpose ?? "replan",
    reason: leading.reason,
    failedTask: !earlier || earlier.failedTask === wish.failedTask ? wish.failedTask : undefined,
    directions: joined("directions"),
    failedApproaches: joined("failedApproaches"),
    findings: joined("findings"),
    comments: [...(earlier?.comments ?? [])],
  };
  cancelPhases(step, ({ kind }) => OVERTAKEN.includes(kind), SUPERSEDED);
  withdrawCheckpoints(step, ({ kind }) => kind === "plan" || kind === "confirmation", SUPERSEDED);
}

/** Attempts that are open finish first, so that the planner sees a repository that stands still. */
export function startPlannerIfDue(step: Step): void {
  const { run } = step;
  const first = step.tasks.length === 0;
  const wanted = run.agenda.planning !== null || (first && run.stage === "plan");
  const byHand = step.tasks.some((task) => task.status === "active" && task.takenOverBy && !isTakenEarly(step, task));
  const busy = byHand || step.attempts.length > 0 || step.phases.some(({ kind }) => kind !== "lead");
  if (!wanted || busy || isInIntake(step) || isHeld(step)) return;

  const {
    purpose = "replan",
    reason = "",
    directions = [],
    failedApproaches = [],
    findings = [],
    comments = [],
  } = run.agenda.planning ?? {};
  const spec: PlanRequest = {
    ...(first ? { purpose: "first", reason: "The first plan." } : { purpose, reason }),
    directions,
    failedApproaches,
    comments,
    failedTask: run.agenda.planning?.failedTask,
    findings: [...new Set([...findings, ...step.tasks.flatMap(findingsOfLadder)])],
  };
  run.agenda.planning = null;
  setStage(step, "plan");
  startPhase(step, "plan", spec, { agent: { role: "planner", tier: "strong" } });
}
