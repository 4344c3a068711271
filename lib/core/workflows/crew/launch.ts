import type { BreakdownAnswer } from "@/lib/contracts/answers/crew";
import { LINE_UP_NAMES, type Part } from "@/lib/contracts/crew";
import { vendorSchema } from "@/lib/contracts/words";
import { openObstacle } from "../../checkpoints/obstacle";
import { attemptOf } from "../../lookup";
import type { Phase, PhaseResults } from "../../phase";
import { endPhase, startPhase } from "../../phases/lifecycle";
import { openBreakers } from "../../recovery/breaker";
import { summariseTrouble } from "../../recovery/provider";
import type { Attempt, Task } from "../../state";
import type { Step } from "../../step";
import { bullets, counted } from "../../text";
import { setLineUp } from "./handover";
import { lineUpOf, PARTS, presentVendors } from "./line-up";
import { crewOf, takerOf } from "./lookup";
import { startMember } from "./members";
import type { Absence, Member } from "./state";

/** The crew workflow: three agents work on the task side by side, and their changes are combined into a candidate. */
export function beginCrew(step: Step, task: Task, attempt: Attempt): void {
  attempt.crew = {
    stage: "preflight",
    start: task.work?.commit ?? attempt.baseCommit,
    absent: null,
    interfaces: null,
    members: [],
    signals: [],
    reviewAt: null,
    awaitsVerdict: false,
    rejections: 0,
    unreadReviews: 0,
    integrationNotes: [],
  };
  startPhase(step, "preflight", {}, { attempt });
}

export function onPreflighted(step: Step, phase: Phase<"preflight">, result: PhaseResults["preflight"]): void {
  const attempt = attemptOf(step, phase);
  if (result.absent.length === vendorSchema.options.length) {
    endPhase(step, phase, "failed", "No vendor is ready");
    startPhase(step, "preflight", {}, { attempt });
    const question = `No vendor is ready for the crew of ${phase.taskId}.`;
    return openObstacle(step, "environment", question, bullets(result.absent.map(({ why }) => why)));
  }

  const absent = withOutages(step, result.absent);
  const { name, why } = lineUpOf(absent);
  setLineUp(step, attempt, absent);
  endPhase(step, phase, "passed", `${LINE_UP_NAMES[name]}. ${why}`);
  crewOf(attempt).stage = "breakdown";
  const vendor = takerOf(step, attempt, "implementation");
  startPhase(step, "breakdown", {}, { attempt, agent: { role: "breakdown", tier: attempt.tier, vendor } });
}

/** When every ready vendor is out, none is left out: the run waits for them as any other would. */
function withOutages(step: Step, unready: Absence[]): Absence[] {
  const ready = presentVendors(unready);
  const out = openBreakers(step).filter(({ vendor }) => ready.includes(vendor));
  if (out.length === ready.length) return unready;
  return [
    ...unready,
    ...out.map((breaker) => ({ vendor: breaker.vendor, why: summariseTrouble(breaker), isOutage: true })),
  ];
}

export function onBrokenDown(step: Step, phase: Phase<"breakdown">, answer: BreakdownAnswer): void {
  const attempt = attemptOf(step, phase);
  const crew = crewOf(attempt);
  const newMember = (part: Part): Member => ({
    part,
    vendor: takerOf(step, attempt, part),
    assignment: answer[part],
    status: "working",
    signalledComplete: false,
    snapshot: null,
    leftOut: [],
    answer: null,
    read: { guidance: 0, findings: 0 },
    continuations: 0,
    blockedAnswers: 0,
    handovers: [],
  });

  Object.assign(crew, { stage: "building", interfaces: answer.interfaces, members: PARTS.map(newMember) });
  const files = PARTS.flatMap((part) => answer[part].files);
  endPhase(step, phase, "passed", `${counted(PARTS.length, "assignment")} over ${counted(files.length, "path")}`);
  for (const member of crew.members) startMember(step, attempt, member, "begin");
}
