import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import { SEAT_NAMES, type SignalName } from "@/lib/contracts/crew";
import { attemptOf, taskOf } from "../../lookup";
import type { Phase, PhaseResults, PhaseSpecs } from "../../phase";
import { endPhase, startPhase } from "../../phases/lifecycle";
import type { Attempt, RunState } from "../../state";
import type { Step } from "../../step";
import { findingsFor } from "../peer-review/lookup";
import { askForPeerReview, hasCyclesLeft } from "../peer-review/triggers";
import { MAX_CONTINUATIONS } from "../solo/executed";
import { crewOf, memberOf } from "./lookup";
import type { Member, Read } from "./state";

const SIGNALS_KEPT = 150;

/** With its files, and in the same conversation if it has had one. */
export function startMember(step: Step, attempt: Attempt, member: Member, why: PhaseSpecs["crew"]["why"]): void {
  const { part, vendor, snapshot } = member;
  const crew = crewOf(attempt);
  crew.awaitsVerdict = false;
  Object.assign(member, { status: "working", signalledComplete: false });

  const spec = { part, label: SEAT_NAMES[part], from: snapshot?.commit ?? crew.start, why };
  const agent = { role: "crew", duty: "writes", tier: attempt.tier } as const;
  const conversation = snapshot?.conversation ?? null;
  const phase = startPhase(step, "crew", spec, { attempt, agent, snapshot: { commit: null, conversation } });
  // Even if that vendor is out: its failover is what changes the line-up, and says why.
  if (phase.agent) phase.agent.vendor = vendor;
}

export function allThereIsToRead(state: RunState, attempt: Attempt, { part }: Member): Read {
  return { guidance: taskOf(state, attempt).guidance.length, findings: findingsFor(attempt, part).length };
}

export function hasNews(state: RunState, attempt: Attempt, member: Member): boolean {
  const { guidance, findings } = allThereIsToRead(state, attempt, member);
  return member.read.guidance < guidance || member.read.findings < findings;
}

export function onMemberSignal(step: Step, phase: Phase<"crew">, name: SignalName, text: string): void {
  const { part } = phase.spec;
  const attempt = attemptOf(step, phase);
  const crew = crewOf(attempt);
  crew.signals = [...crew.signals, { part, name, text, at: step.now }].slice(-SIGNALS_KEPT);
  step.events.push({ type: "crew.signal", phaseId: phase.id, part, name, text });

  if (name === "progress") return;
  if (name === "complete" || name === "blocker") memberOf(attempt, part).signalledComplete = name === "complete";
  if (name !== "complete" && hasCyclesLeft(attempt)) askForPeerReview(attempt, { cause: name, seat: part, text });
}

export function onMemberEnded(step: Step, phase: Phase<"crew">, result: PhaseResults["crew"]): void {
  const { ending, candidate, snapshot, progressed, read } = result;
  const attempt = attemptOf(step, phase);
  const member = memberOf(attempt, phase.spec.part);
  Object.assign(member, { snapshot, leftOut: candidate.leftOut, read });

  if (ending.type === "limit" && progressed && member.continuations < MAX_CONTINUATIONS) {
    member.continuations += 1;
    endPhase(step, phase, "passed", `${ending.detail} It was still making changes, so it goes on.`);
    return startMember(step, attempt, member, "turn_limit");
  }
  if (ending.type !== "answered") return leaveUnfinished(step, phase, member, ending.detail);

  const { answer } = ending;
  attempt.changedTests.push(...(answer.changed_tests ?? []));
  if (answer.status === "blocked") return onBlocked(step, phase, member, answer);
  if (!member.signalledComplete) return leaveUnfinished(step, phase, member, "It ended without signalling `complete`.");
  Object.assign(member, { status: "complete", answer });
  endPhase(step, phase, "passed", answer.summary);
}

function leaveUnfinished(step: Step, phase: Phase, member: Member, why: string): void {
  Object.assign(member, { status: "unfinished", answer: { status: "blocked", summary: why } });
  endPhase(step, phase, "failed", why);
}

/** Its peers may know the answer to a question, and are asked once. They cannot mend an environment or a check. */
function onBlocked(step: Step, phase: Phase<"crew">, member: Member, answer: ExecutorAnswer): void {
  const attempt = attemptOf(step, phase);
  member.blockedAnswers += 1;
  Object.assign(member, { status: "blocked", answer });
  endPhase(step, phase, "failed", `Blocked: ${answer.summary}`);
  if (member.blockedAnswers > 1 || (answer.blocker ?? "question") !== "question") return;
  askForPeerReview(attempt, { cause: "blocker", seat: member.part, text: answer.summary });
  startMember(step, attempt, member, "blocked");
}
