import { integratorAnswerSchema } from "@/lib/contracts/answers/crew";
import { attemptOf, taskOf } from "@/lib/core/lookup";
import type { Candidate } from "@/lib/core/phase";
import { crewOf } from "@/lib/core/workflows/crew/lookup";
import { staysWithinConflicts } from "@/lib/core/workflows/crew/resolution";
import { commitTree } from "@/lib/git/commits";
import { changedPaths } from "@/lib/git/diffs";
import { editFiles } from "@/lib/git/edit-files";
import { readFile } from "@/lib/git/files";
import { pinObject } from "@/lib/git/pins";
import { integratorPrompt } from "@/lib/prompts/crew/integrator";
import { unresolvedFiles } from "../checks/conflict-markers";
import { overlaysFor } from "../checks/overlays";
import { consult } from "../consult";
import { mergeAll } from "../peer-review/snapshot";
import { promptContext } from "../prompt-context";
import { finished, type PhaseRunner, type Work } from "../work";
import { messageOf, writeTask } from "../write-task";

const LIMITS = { maxTurns: 30, minutes: 20 };

export const combine: PhaseRunner<"combine"> = async (work) => {
  const { tree, conflicts } = await mergeAll(work.repository, work.phase.spec.commits);
  return finished({ candidate: await candidateWith(work, tree), conflicts });
};

/** However its session ends and whatever it says, only its files are judged: against git's own merge. */
export const integrate: PhaseRunner<"integrate"> = async (work) => {
  const { state, phase, repository } = work;
  const { merged, from, conflicts } = phase.spec;
  const attempt = attemptOf(state, phase);
  const context = await promptContext(work, LIMITS.maxTurns);
  const prompt = integratorPrompt(context, taskOf(state, attempt), crewOf(attempt), phase.spec);
  const written = await writeTask(work, { parent: attempt.baseCommit, from }, (session) =>
    consult(work, session, { ...LIMITS, prompt, schema: integratorAnswerSchema, reasks: 0 }),
  );
  if (written.type === "interrupted") return written;

  const { commit } = written.candidate;
  const changed = await changedPaths(repository, merged, commit);
  const undone = changed.filter((path) => !conflicts.includes(path));
  const putBack = undone.map((path) => ({ path, from: { commit: merged, path } }));
  const candidate = await candidateWith(work, await editFiles(repository, commit, putBack));

  const strayed: string[] = [];
  for (const path of conflicts) {
    const [before, after] = await Promise.all([readFile(repository, merged, path), readFile(repository, commit, path)]);
    if (before !== null && !staysWithinConflicts(before, after ?? "")) strayed.push(path);
  }
  const unresolved = await unresolvedFiles(repository, attempt.baseCommit, candidate.commit);
  return finished({ candidate, undone, strayed, unresolved: unresolved.filter((path) => conflicts.includes(path)) });
};

async function candidateWith(work: Work, tree: string): Promise<Candidate> {
  const { state, phase, repository, lease } = work;
  const attempt = attemptOf(state, phase);
  const commit = await commitTree(repository, { tree, parents: [attempt.baseCommit], message: messageOf(work) });
  await pinObject(repository, lease.runId, commit);
  const overlays = await overlaysFor(work, taskOf(state, attempt));
  const changed = await changedPaths(repository, attempt.baseCommit, commit);
  return { commit, tree, files: changed.filter((path) => !overlays.some((laid) => laid.path === path)), leftOut: [] };
}
