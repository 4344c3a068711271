import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import { isAppError } from "@/lib/contracts/errors";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Candidate, Outcome, Snapshot } from "@/lib/core/phase";
import { listed } from "@/lib/core/text";
import type { SessionEnding } from "@/lib/core/workflows/crew/state";
import { changedPaths } from "@/lib/git/diffs";
import { pinObject } from "@/lib/git/pins";
import type { Session } from "@/lib/sessions/session";
import type { AgentReply } from "./agents/request";
import { copyInstalls } from "./checks/installs";
import { overlaysFor, withOverlays } from "./checks/overlays";
import { interrupted, keepConversation } from "./consult";
import { reportStandstills, type Standstill } from "./peer-review/standstill";
import { inSession, type Work } from "./work";

/** What a session that changes a task's files leaves. */
interface Written<Answer> {
  type: "written";
  ending: { type: "answered"; answer: Answer } | { type: "limit" | "gave_up" | "unreadable"; detail: string };
  candidate: Candidate;
  snapshot: Snapshot;
  /** Whether the files differ from those that the phase started with. */
  progressed: boolean;
}

/** The files are those of the phase's snapshot, or else of `from`. What the agent leaves is one commit on `parent`. */
export async function writeTask<Answer>(
  work: Work,
  { parent, from }: { parent: string; from: string },
  ask: (session: Session, standstill: Standstill) => Promise<AgentReply<Answer>>,
): Promise<Written<Answer> | Extract<Outcome, { type: "interrupted" }>> {
  const { phase, repository, lease } = work;
  const resumed = phase.snapshot?.commit ?? from;
  const asCandidate = { parent, message: messageOf(work) };
  const overlays = await overlaysFor(work, taskOf(work.state, attemptOf(work.state, phase)));
  const [start, untouched] = await Promise.all([
    withOverlays(work, resumed, overlays, asCandidate),
    withOverlays(work, from, overlays, asCandidate),
  ]);

  async function keep(capture: Promise<Candidate>): Promise<Omit<Candidate, "files"> & { refusal?: string }> {
    const { commit, ...rest } = await orRefusal(capture, start.commit);
    const forced = await withOverlays(work, commit, overlays, asCandidate);
    // Pin first. A crash after this leaves a spare ref; the other order could record a commit that git may prune.
    await pinObject(repository, lease.runId, forced.commit);
    return { ...rest, ...forced };
  }

  return inSession(work, { commit: start.commit, head: parent, writable: true }, async (session) => {
    await copyInstalls(work, session, start.commit);
    const standstill = reportStandstills(work, resumed, () => keep(session.captureFrozen(asCandidate)));
    const reply = await ask(session, standstill).finally(standstill.close);
    const [{ commit, tree, leftOut, refusal }, conversation] = await Promise.all([
      keep(session.captureWorkspace(asCandidate)),
      keepConversation(work, reply),
    ]);

    const snapshot = { commit, conversation };
    const ending: typeof reply.ending = refusal ? { type: "gave_up", detail: refusal } : reply.ending;
    if (!isOwnEnding(ending)) return interrupted(ending, snapshot);
    if (leftOut.length > 0) await work.emit({ type: "notice", text: `Left out of the candidate: ${listed(leftOut)}.` });
    const changed = await changedPaths(repository, parent, commit);
    const files = changed.filter((path) => !overlays.some((overlay) => overlay.path === path));
    const candidate = { commit, tree, files, leftOut };
    return { type: "written", ending, candidate, snapshot, progressed: tree !== untouched.tree };
  });
}

export function messageOf({ state, phase }: Work): string {
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  return `${task.title}\n\nAttempt ${attempt.number} at ${task.id}.`;
}

/** An executor's word decides nothing, so its files go on even without it. */
export function asDoneIfUnreadable({ ending }: Written<ExecutorAnswer>): SessionEnding {
  if (ending.type === "answered") return ending;
  if (ending.type !== "unreadable") return { type: ending.type, detail: ending.detail };
  return {
    type: "answered",
    answer: { status: "done", summary: "The executor gave no readable account of its work." },
  };
}

function isOwnEnding<Answer>(ending: AgentReply<Answer>["ending"]): ending is Written<Answer>["ending"] {
  return ["answered", "limit", "gave_up", "unreadable"].includes(ending.type);
}

/** Files that are refused are the work's own fault: the session then leaves what it started with, and the reason. */
async function orRefusal(
  capture: Promise<Candidate>,
  start: string,
): Promise<{ commit: string; leftOut: string[]; refusal?: string }> {
  try {
    return await capture;
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { commit: start, leftOut: [], refusal: `The session's files could not be kept. ${error.message}` };
  }
}
