import { candidateOf } from "../../gate/candidate";
import { attemptOf, taskOf } from "../../lookup";
import type { Phase, PhaseResults } from "../../phase";
import { endPhase } from "../../phases/lifecycle";
import { blockAttempt } from "../../recovery/blocked";
import { failAttempt } from "../../recovery/ladder";
import { onNothingChanged } from "../../recovery/nothing-changed";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { counted } from "../../text";
import { openCycleOf } from "../peer-review/lookup";
import { continueWork } from "./sessions";

export const MAX_CONTINUATIONS = 2;

export function onExecuted(step: Step, phase: Phase<"execute">, result: PhaseResults["execute"]): void {
  const { ending, candidate, progressed, guidanceRead, snapshot } = result;
  const attempt = attemptOf(step, phase);
  attempt.candidate = candidate;
  attempt.solo.snapshot = snapshot;

  if (guidanceRead < taskOf(step, attempt).guidance.length) {
    endPhase(step, phase, "passed", "Ended before new guidance reached it, so it goes on");
    return continueWork(step, attempt, { from: candidate.commit, why: "guidance", conflicts: [] });
  }

  const missedFindings = phase.state === "stopping" && phase.spec.why === "findings";
  if (missedFindings || openCycleOf(attempt)) {
    endPhase(step, phase, "passed", "Ended during a peer review, so it goes on afterwards");
    return continueWork(step, attempt, {
      from: candidate.commit,
      why: missedFindings ? "findings" : "begin",
      conflicts: [],
    });
  }

  if (ending.type === "limit" && progressed && attempt.solo.continuations < MAX_CONTINUATIONS) {
    attempt.solo.continuations += 1;
    endPhase(step, phase, "passed", `${ending.detail} It was still making changes, so it goes on.`);
    return continueWork(step, attempt, { from: candidate.commit, why: "turn_limit", conflicts: [] });
  }

  if (ending.type !== "answered") {
    endPhase(step, phase, "failed", ending.detail);
    return failAttempt(step, attempt, {
      source: "executor",
      summary: "The executor did not finish",
      findings: [ending.detail],
    });
  }

  const { answer } = ending;
  attempt.summary = answer.summary;
  attempt.changedTests.push(...(answer.changed_tests ?? []));
  if (answer.status === "blocked") {
    endPhase(step, phase, "failed", `Blocked: ${answer.summary}`);
    return blockAttempt(step, attempt, answer);
  }
  offerCandidate(step, attempt, (state, summary) => endPhase(step, phase, state, summary));
}

/** How every workflow ends. `report` hears how it went before the attempt moves on. */
export function offerCandidate(
  step: Step,
  attempt: Attempt,
  report?: (state: "passed" | "failed", summary: string) => void,
): void {
  const candidate = candidateOf(attempt);
  if (candidate.files.length === 0) {
    report?.("failed", "Changed nothing");
    return onNothingChanged(step, attempt);
  }
  // A check can fail by chance and is run again. A reviewer is not asked until the answer changes.
  const rejected = taskOf(step, attempt).failures.find(
    ({ source, tree }) => tree === candidate.tree && (source === "review" || source === "security"),
  );
  if (rejected) {
    const summary = `Changed nothing since attempt ${rejected.attempt} was rejected`;
    report?.("failed", summary);
    return failAttempt(step, attempt, {
      source: "executor",
      summary,
      findings: [`The executor said: ${attempt.summary}`],
    });
  }
  report?.("passed", `Changed ${counted(candidate.files.length, "file")}: ${attempt.summary}`);
  attempt.step = "executed";
}
