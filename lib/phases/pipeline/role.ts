import { type RoleAnswer, roleAnswerSchema } from "@/lib/contracts/answers/role";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Outcome } from "@/lib/core/phase";
import { bullets, shorten } from "@/lib/core/text";
import { boardOf, cardNamed, lastTry } from "@/lib/core/workflows/pipeline/board";
import { roleNamed } from "@/lib/core/workflows/pipeline/definition/graph";
import { sectionErrors } from "@/lib/core/workflows/pipeline/inputs";
import type { Leavings, RoleResult } from "@/lib/core/workflows/pipeline/state";
import { changedPaths } from "@/lib/git/diffs";
import { writeBlob } from "@/lib/git/objects";
import { pinObject } from "@/lib/git/pins";
import { type Casting, roleContinuation, rolePrompt } from "@/lib/prompts/role";
import { overlaysFor, withOverlays } from "../checks/overlays";
import { secretsAdded } from "../checks/secrets";
import { askForAnswer, consult, type Question } from "../consult";
import { promptContext } from "../prompt-context";
import { finished, type PhaseRunner, type Work } from "../work";
import { messageOf, writeTask } from "../write-task";
import { materialFor } from "./material";

/** Of the words that go on the board, which every decision loads. */
const KEPT_LENGTH = 1500;

/** One try of one instance of a role. */
export const playRole: PhaseRunner<"role"> = async (work) => {
  const { state, phase, repository, lease } = work;
  const attempt = attemptOf(state, phase);
  const task = taskOf(state, attempt);
  const card = cardNamed(boardOf(attempt), phase.spec.label);
  const role = roleNamed(state.run.pipeline.definition, card.role);

  // With the overlays, so that they are no part of the role's diff.
  const asCandidate = { parent: attempt.baseCommit, message: messageOf(work) };
  const { commit: from } = await withOverlays(work, lastTry(card).from, await overlaysFor(work, task), asCandidate);
  await pinObject(repository, lease.runId, from);
  const question = await questionFor(work, { task, attempt, role, card }, phase.snapshot?.commit ?? from);

  const play = role.changes_files ? write : read;
  const played = await play(work, { parent: attempt.baseCommit, from }, question);
  return "interruption" in played ? played : finished({ ...played, guidanceRead: task.guidance.length });
};

async function questionFor(work: Work, casting: Casting, commit: string): Promise<Question<RoleAnswer>> {
  const { role, attempt } = casting;
  const { maxTurns } = attempt.solo;
  const [context, material] = await Promise.all([promptContext(work, maxTurns), materialFor(work, casting, commit)]);
  return {
    prompt: rolePrompt(context, casting, material),
    continuation: roleContinuation(casting),
    schema: roleAnswerSchema,
    validate: ({ status, output }) => (status === "done" ? sectionErrors(role, output) : []),
    maxTurns,
    minutes: role.timeout_minutes,
  };
}

type Play = (
  work: Work,
  commits: { parent: string; from: string },
  question: Question<RoleAnswer>,
) => Promise<Omit<RoleResult, "guidanceRead"> | Extract<Outcome, { type: "interrupted" }>>;

const write: Play = async (work, commits, question) => {
  const written = await writeTask(work, commits, (session) => consult(work, session, question));
  if (written.type === "interrupted") return written;

  const { ending, candidate, snapshot } = written;
  const left = { ...(await diffBetween(work, commits.from, candidate.commit)), leftOut: candidate.leftOut, snapshot };
  return ending.type === "answered"
    ? { ...left, answer: await keepAnswer(work, ending.answer), failure: null }
    : { ...left, answer: null, failure: ending.detail };
};

const read: Play = async (work, { parent, from }, question) => {
  const approves = (answer: RoleAnswer) => answer.status === "done" && issuesIn(answer).length === 0;
  const asked = await askForAnswer(work, { commit: from, head: parent, writable: false }, { ...question, approves });
  const left = { diff: null, secrets: [], leftOut: [], snapshot: null };
  if (asked.type === "finished") return { ...left, answer: await keepAnswer(work, asked.result), failure: null };
  // A role has retries of its own, so people are not asked about its unusable answer.
  return asked.interruption.type === "unreadable"
    ? { ...left, answer: null, failure: asked.interruption.detail }
    : asked;
};

function issuesIn({ critical_issues: issues = [] }: RoleAnswer): string[] {
  return issues.filter((issue) => issue.trim());
}

async function keepAnswer({ repository, lease }: Work, answer: RoleAnswer): Promise<Leavings["answer"]> {
  const { output, summary, status, blocker, changed_tests } = answer;
  const issues = bullets(issuesIn(answer));
  const text = issues ? `${output.trimEnd()}\n\n## Critical issues\n\n${issues}\n` : output;
  const blob = await writeBlob(repository, Buffer.from(text));
  await pinObject(repository, lease.runId, blob);
  return {
    status,
    blocker,
    changed_tests,
    summary: shorten(summary, KEPT_LENGTH),
    output: blob,
    critical: shorten(issues, KEPT_LENGTH) || null,
  };
}

/** People and later roles read a role's diff before the gate does, so it is searched for secrets here. */
async function diffBetween(work: Work, from: string, to: string): Promise<Pick<RoleResult, "diff" | "secrets">> {
  const paths = await changedPaths(work.repository, from, to);
  if (paths.length === 0) return { diff: null, secrets: [] };
  const secrets = await secretsAdded(work, from, to);
  return { diff: secrets.length > 0 ? null : { from, to, paths }, secrets };
}
