import { withdrawCheckpoints } from "../checkpoints/open";
import { answerAutomatically } from "../lead/chat";
import { idsOf } from "../lookup";
import { cancelPhases } from "../phases/lifecycle";
import { setStage, type Step } from "../step";
import { setAside } from "../tasks/attempts";
import { oneLine } from "../text";
import { setStatus } from "./status";

export function endRun(step: Step, status: "verified" | "unverified" | "cancelled"): void {
  const why = status === "cancelled" ? "The run was cancelled" : "The run has ended";
  for (const task of step.tasks) {
    const failure = task.failures.at(-1);
    if (failure) {
      const text = oneLine(`Gave up on "${task.title}". ${failure.summary}: ${failure.findings[0] ?? ""}`, 500);
      step.history.learnings.push({ kind: "gave_up", text });
    }
    if (task.status === "active") setAside(step, task, why);
  }
  cancelPhases(step, () => true, why);
  withdrawCheckpoints(step, () => true, why);

  Object.assign(step.run, { status, pause: null, providerWait: null, endedAt: step.now });
  step.run.agenda.planning = null;
  // A cancelled run keeps the stage that it had reached.
  if (status !== "cancelled") setStage(step, "done");
  answerAutomatically(step, idsOf(step.messages), "The run ended before the lead could answer.");
  setStatus(step, { status, reason: null });
}
