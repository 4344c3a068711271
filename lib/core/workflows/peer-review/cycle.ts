import { isHeld } from "../../lookup";
import type { Phase } from "../../phase";
import { stopPhase } from "../../phases/lifecycle";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { type Builder, buildersOf, openCycleOf, servesCycle } from "./lookup";
import { callOffCycle, decideCycle, endCycle, questionOf, setCycleStage, startReviewers } from "./stages";
import type { Cycle } from "./state";

const CYCLES_KEPT = 40;

/** Takes the open cycle as far as it can go now. */
export function advanceCycle(step: Step, attempt: Attempt): void {
  const cycle = openCycleOf(attempt);
  if (!cycle) return;
  const builders = buildersOf(step, attempt);
  if (builders.length === 0 || findsNothingNew(attempt, cycle, builders)) return callOffCycle(step, attempt, cycle);

  if (cycle.stage === "freezing" && builders.every((builder) => standsStill(cycle, builder)))
    startReviewers(step, attempt, cycle, builders);
  if (cycle.stage === "reviewing" && phasesOfCycle(step, attempt).length === 0) decideCycle(step, attempt, cycle);
  if (cycle.stage === "asking") endIfAnswered(step, attempt, cycle);
}

/** The clock also runs for a crew that waits for a slot, and has had no session since the last review. */
function findsNothingNew({ crew, peerReviews }: Attempt, cycle: Cycle, builders: Builder[]): boolean {
  if (cycle.stage !== "freezing" || cycle.triggers.some(({ cause }) => cause !== "time")) return false;
  const read = [
    crew?.start,
    ...peerReviews.cycles.flatMap((other) => (other === cycle ? [] : Object.values(other.commits))),
  ];
  return builders.every((builder) => standsStill(cycle, builder) && read.includes(builder.commit));
}

function standsStill({ commits }: Cycle, { seat, phase }: Builder): boolean {
  return !phase || phase.state === "held" || seat in commits;
}

function phasesOfCycle({ phases }: Step, { id }: Attempt): Phase[] {
  return phases.filter((phase) => phase.attemptId === id && servesCycle(phase));
}

function endIfAnswered(step: Step, attempt: Attempt, cycle: Cycle): void {
  const question = questionOf(step, attempt, cycle);
  if (step.checkpoints.some((checkpoint) => checkpoint.question === question)) return;
  cycle.direction = step.run.agenda.answers.findLast((answered) => answered.question === question)?.answer ?? null;
  endCycle(step, attempt, cycle);
}

export function beginCycleIfDue(step: Step, attempt: Attempt): void {
  const { peerReviews } = attempt;
  if (buildersOf(step, attempt).length === 0) peerReviews.triggers = [];
  if (peerReviews.triggers.length === 0 || openCycleOf(attempt) || isHeld(step)) return;

  const cycle: Cycle = {
    number: (peerReviews.cycles.at(-1)?.number ?? 0) + 1,
    stage: "freezing",
    triggers: peerReviews.triggers,
    commits: {},
    reviews: [],
    decision: null,
    direction: null,
    startedAt: step.now,
    endedAt: null,
  };
  Object.assign(peerReviews, { triggers: [], cycles: [...peerReviews.cycles, cycle].slice(-CYCLES_KEPT) });
  setCycleStage(step, attempt, cycle, "freezing");
  advanceCycle(step, attempt);
}

/**
 * Agents are frozen exactly while a cycle is open. A cycle that must wait for people, a budget or a provider may wait
 * for days, and waiting holds no worker: its agents are then stopped with their snapshots instead.
 */
export function holdBuilders(step: Step, attempt: Attempt): void {
  const cycle = openCycleOf(attempt);
  const isStalled =
    cycle?.stage === "asking" || (isHeld(step) && phasesOfCycle(step, attempt).some(({ state }) => state === "held"));

  for (const { phase } of buildersOf(step, attempt)) {
    if (phase?.state === "held") phase.frozen = false;
    if (phase?.state !== "live") continue;
    if (isStalled) stopPhase(step, phase);
    else setFrozen(step, phase, cycle !== undefined);
  }
}

function setFrozen(step: Step, phase: Phase, frozen: boolean): void {
  if (phase.frozen === frozen) return;
  phase.frozen = frozen;
  step.orders.push({ type: frozen ? "phase.freeze" : "phase.thaw", phaseId: phase.id });
}
