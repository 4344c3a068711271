import { type ExecutorAnswer, executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import { crewOf, memberOf } from "@/lib/core/workflows/crew/lookup";
import { allThereIsToRead } from "@/lib/core/workflows/crew/members";
import { buildersOf, filesOf } from "@/lib/core/workflows/peer-review/lookup";
import { sendSignal } from "@/lib/engine/leases";
import { diffText } from "@/lib/git/diffs";
import { redact } from "@/lib/platform/redact";
import { memberContinuation, memberPrompt, SIGNAL_COMPLETE_FIRST } from "@/lib/prompts/crew/member";
import { HOME, type SessionFile } from "@/lib/sessions/session";
import { consult } from "../consult";
import { untouchedFiles } from "../peer-review/snapshot";
import { promptContext } from "../prompt-context";
import { finished, type PhaseRunner, type Work } from "../work";
import { asDoneIfUnreadable, writeTask } from "../write-task";
import { openSignalLine } from "./signal-line";

const MINUTES = 45;
const PATCH_LIMIT = 4_000_000;

export const workInCrew: PhaseRunner<"crew"> = async (work) => {
  const { state, phase, lease } = work;
  const { part, from, why } = phase.spec;
  const attempt = attemptOf(state, phase);
  const { start } = crewOf(attempt);
  const member = memberOf(attempt, part);
  const { maxTurns } = attempt.solo;
  const [context, patches] = await Promise.all([promptContext(work, maxTurns), othersPatches(work)]);
  const membership = {
    task: taskOf(state, attempt),
    attempt,
    member,
    why,
    hasWork: filesOf(phase) !== start,
    patches: patches.map(({ path }) => `${HOME}/${path}`),
  };

  const written = await writeTask(work, { parent: start, from }, async (session, standstill) => {
    let isComplete = member.signalledComplete;
    await session.writeHome(patches);
    const line = await openSignalLine(session.newSocketPath(), async (name, text) => {
      await sendSignal(lease, { type: "said", name, text: redact(text, session.secrets) });
      if (name === "complete" || name === "blocker") isComplete = name === "complete";
      // So that the agent takes no further step before the review that it has asked for.
      await standstill.ifOrdered();
    });
    return consult(work, session, {
      prompt: memberPrompt(context, membership),
      continuation: memberContinuation(membership),
      schema: executorAnswerSchema,
      validate: ({ status }: ExecutorAnswer) => (status === "done" && !isComplete ? [SIGNAL_COMPLETE_FIRST] : []),
      maxTurns,
      minutes: MINUTES,
      launch: line.launch,
      onFrozen: standstill.onFrozen,
    }).finally(line.close);
  });
  if (written.type === "interrupted") return written;

  return finished({
    ending: asDoneIfUnreadable(written),
    snapshot: written.snapshot,
    candidate: written.candidate,
    progressed: written.progressed,
    read: allThereIsToRead(state, attempt, member),
  });
};

async function othersPatches(work: Work<"crew">): Promise<SessionFile[]> {
  const attempt = attemptOf(work.state, work.phase);
  const { start } = crewOf(attempt);
  const others = buildersOf(work.state, attempt).filter(
    ({ seat, commit }) => seat !== work.phase.spec.part && commit !== start,
  );
  const untouched = await untouchedFiles(work, start);
  const patches = await Promise.all(
    others.map(async ({ seat, commit }) => ({
      path: `crew/${seat}.patch`,
      content: await diffText(work.repository, untouched, commit, PATCH_LIMIT),
    })),
  );
  return patches.filter(({ content }) => content !== "");
}
