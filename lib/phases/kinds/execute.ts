import { type ExecutorAnswer, executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Interruption, PhaseResults } from "@/lib/core/phase";
import { listed } from "@/lib/core/text";
import { treeOf } from "@/lib/git/commits";
import { pinObject } from "@/lib/git/pins";
import { executorContinuation, executorPrompt } from "@/lib/prompts/executor";
import type { AgentReply } from "../agents/request";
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
  const commit = phase.snapshot?.commit ?? phase.spec.from;

  const execution = { task, attempt, spec: phase.spec, hasWork: commit !== baseCommit };
  const [context, startingTree] = await Promise.all([
    promptContext(work, maxTurns),
    treeOf(repository, phase.spec.from),
  ]);
  const question = {
    prompt: executorPrompt(context, execution),
    continuation: executorContinuation(execution),
    schema: executorAnswerSchema,
    maxTurns,
    minutes: MINUTES,
  };

  return inSession(work, { commit, head: baseCommit, writable: true }, async (session) => {
    const reply = await consult(work, session, question);
    const [candidate, conversation] = await Promise.all([
      session.captureWorkspace({
        parent: baseCommit,
        message: `${task.title}\n\nAttempt ${attempt.number} at ${task.id}.`,
      }),
      keepConversation(work, reply),
    ]);
    // Pin first. A crash after this leaves a spare ref; the other order could record a commit that git may prune.
    await pinObject(repository, lease.runId, candidate.commit);

    const snapshot = { commit: candidate.commit, conversation };
    const ending = endingOf(reply);
    if ("interruption" in ending) return interrupted(ending.interruption, snapshot);
    if (candidate.leftOut.length > 0)
      await work.emit({ type: "notice", text: `Left out of the candidate: ${listed(candidate.leftOut)}.` });
    return finished({
      ending,
      candidate,
      snapshot,
      progressed: candidate.tree !== startingTree,
      guidanceRead: task.guidance.length,
    });
  });
};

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
