import { openObstacle } from "../checkpoints/obstacle";
import { describeChecks, obstructionIn, shortfallOf } from "../checks/shortfall";
import { resultFor } from "../gate/ratchet";
import { criteriaNamed, idsOf } from "../lookup";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import { recordEvidence, type Step } from "../step";
import { listed } from "../text";
import { failsVerification } from "../verification/verify";
import type { Part, PartResult } from "./family";
import { isDelivered, manifestOf, partNumbered } from "./manifest";
import { criteriaOf, setVerdict, standingCriteria } from "./part-criteria";
import { dropRetired } from "./retire-criteria";
import { stopPart } from "./stopped-part";

function resultOf({ number, result }: Part): PartResult {
  if (!result) throw new Error(`Part ${number} has not finished.`);
  return result;
}

/** As a rule its head simply becomes the parent's. If others went on while it was stuck, the two must be joined. */
export function deliverPart(step: Step, part: Part): void {
  const { status, commit, inherited } = resultOf(part);
  if (part.follows < manifestOf(step).parts.filter(isDelivered).length) {
    const criteria = idsOf(standingCriteria(step, part));
    return void startPhase(step, "join", { part: part.number, head: step.run.headCommit, commit, criteria });
  }

  for (const criterion of step.criteria) {
    const verdict = inherited?.verdicts[criterion.id];
    if (verdict) setVerdict(criterion, verdict, inherited.commit);
  }
  for (const criterion of criteriaOf(step, part))
    criterion.ratcheted = criterion.verdict === "pass" && criterion.confirmedBy === null;
  moveHead(step, part, commit);
  step.run.agenda.checkedCommit = status === "verified" ? commit : null;
}

export function onJoined(step: Step, phase: Phase<"join">, { commit, conflicts, checks }: PhaseResults["join"]): void {
  const part = partNumbered(manifestOf(step), phase.spec.part);
  recordEvidence(step, phase, checks);
  const obstruction = obstructionIn(checks);
  if (obstruction) {
    endPhase(step, phase, "failed", obstruction.summary);
    return openObstacle(step, "environment", obstruction.summary, obstruction.findings.join("\n\n"));
  }

  const criteria = criteriaNamed(step, phase.spec.criteria);
  const fault =
    conflicts.length > 0
      ? `Conflicts in ${listed(conflicts)}`
      : shortfallOf(checks, commit, criteria, failsVerification)?.summary;
  endPhase(step, phase, fault ? "failed" : "passed", fault ?? `Part ${part.number} fits: ${describeChecks(checks)}`);
  if (fault)
    return stopPart(step, part, `Its work does not fit what other parts delivered while it was stuck. ${fault}.`);

  for (const criterion of criteria)
    setVerdict(criterion, resultFor(criterion, checks, commit)?.verdict ?? "inconclusive", commit);
  moveHead(step, part, commit);
  step.run.agenda.checkedCommit = commit;
}

function moveHead(step: Step, part: Part, commit: string): void {
  const { status, summary, interface: agreed, retirements } = resultOf(part);
  dropRetired(step, part.number, retirements);
  Object.assign(part, { status, summary, interface: agreed, commit, result: null } satisfies Partial<Part>);
  step.run.headCommit = commit;
  step.orders.push({ type: "branch.move" });
  step.events.push({ type: "run.head", commit, taskId: `P${part.number}` });
}
