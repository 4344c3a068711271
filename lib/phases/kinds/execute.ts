import { executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import { filesOf } from "@/lib/core/workflows/peer-review/lookup";
import { executorContinuation, executorPrompt } from "@/lib/prompts/executor";
import { consult } from "../consult";
import { promptContext } from "../prompt-context";
import { finished, type PhaseRunner } from "../work";
import { asDoneIfUnreadable, writeTask } from "../write-task";

const MINUTES = 45;

export const execute: PhaseRunner<"execute"> = async (work) => {
  const { state, phase } = work;
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  const {
    baseCommit,
    solo: { maxTurns },
  } = attempt;

  const execution = { task, attempt, spec: phase.spec, hasWork: filesOf(phase) !== baseCommit };
  const question = {
    prompt: executorPrompt(await promptContext(work, maxTurns), execution),
    continuation: executorContinuation(execution),
    schema: executorAnswerSchema,
    maxTurns,
    minutes: MINUTES,
  };
  const written = await writeTask(work, { parent: baseCommit, from: phase.spec.from }, (session, { onFrozen }) =>
    consult(work, session, { ...question, onFrozen }),
  );
  if (written.type === "interrupted") return written;

  const { candidate, snapshot, progressed } = written;
  const guidanceRead = task.guidance.length;
  return finished({ ending: asDoneIfUnreadable(written), candidate, snapshot, progressed, guidanceRead });
};
