import { type ExecutorAnswer, executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { isAppError } from "@/lib/contracts/errors";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Interruption, PhaseResults } from "@/lib/core/phase";
import { listed } from "@/lib/core/text";
import { changedPaths } from "@/lib/git/diffs";
import { pinObject } from "@/lib/git/pins";
import { executorContinuation, executorPrompt } from "@/lib/prompts/executor";
import type { Session } from "@/lib/sessions/session";
import type { AgentReply } from "../agents/request";
import { copyInstalls } from "../checks/installs";
import { overlaysFor, withOverlays } from "../checks/overlays";
import { consult, interrupted, keepConversation } from "../consult";
import { promptContext } from "../prompt-context";
import { finished, inSession, type PhaseRunner } from "../work";

const MINUTES = 45;

export const execute: PhaseRunner<"execute"> = async (work) => {
  const { state, phase, repository, lease } = work;
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  const {
    baseCommit,
    solo: { maxTurns },
  } = attempt;
  const resumed = phase.snapshot?.commit ?? phase.spec.from;
  const asCandidate = { parent: baseCommit, message: `${task.title}\n\nAttempt ${attempt.number} at ${task.id}.` };
  const overlays = await overlaysFor(work, task);

  const execution = { task, attempt, spec: phase.spec, hasWork: resumed !== baseCommit };
  const [context, start, untouched] = await Promise.all([
    promptContext(work, maxTurns),
    withOverlays(work, resumed, overlays, asCandidate),
    withOverlays(work, phase.spec.from, overlays, asCandidate),
  ]);
  const question = {
    prompt: executorPrompt(context, execution),
    continuation: executorContinuation(execution),
    schema: executorAnswerSchema,
    maxTurns,
    minutes: MINUTES,
  };

  return inSession(work, { commit: start.commit, head: baseCommit, writable: true }, async (session) => {
    await copyInstalls(work, session, start.commit);
    const reply = await consult(work, session, question);
    const [{ commit, leftOut, refusal }, conversation] = await Promise.all([
      capture(session, asCandidate, start.commit),
      keepConversation(work, reply),
    ]);
    const forced = await withOverlays(work, commit, overlays, asCandidate);
    const changed = await changedPaths(repository, baseCommit, forced.commit);
    const files = changed.filter((path) => !overlays.some((overlay) => overlay.path === path));
    // Pin first. A crash after this leaves a spare ref; the other order could record a commit that git may prune.
    await pinObject(repository, lease.runId, forced.commit);

    const snapshot = { commit: forced.commit, conversation };
    const ending = refusal ? ({ type: "gave_up", detail: refusal } as const) : endingOf(reply);
    if ("interruption" in ending) return interrupted(ending.interruption, snapshot);
    if (leftOut.length > 0) await work.emit({ type: "notice", text: `Left out of the candidate: ${listed(leftOut)}.` });
    return finished({
      ending,
      candidate: { ...forced, files, leftOut },
      snapshot,
      progressed: forced.tree !== untouched.tree,
      guidanceRead: task.guidance.length,
    });
  });
};

/** Files that are refused are the work's own fault: the session then leaves what it started with, and the reason. */
async function capture(
  session: Session,
  asCandidate: { parent: string; message: string },
  start: string,
): Promise<{ commit: string; leftOut: string[]; refusal?: string }> {
  try {
    return await session.captureWorkspace(asCandidate);
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { commit: start, leftOut: [], refusal: `The session's files could not be kept. ${error.message}` };
  }
}

function endingOf({
  ending,
}: AgentReply<ExecutorAnswer>): PhaseResults["execute"]["ending"] | { interruption: Interruption } {
  switch (ending.type) {
    case "answered":
    case "limit":
    case "gave_up":
      return ending;
    case "unreadable":
      // An executor's word decides nothing, so its files meet the gate even without it.
      return {
        type: "answered",
        answer: { status: "done", summary: "The executor gave no readable account of its work." },
      };
    default:
      return { interruption: ending };
  }
}
