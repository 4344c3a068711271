import { type TakenOver, workBranchOf } from "@/lib/contracts/take-over";
import type { Task } from "@/lib/core/state";
import { readAssignedProject } from "@/lib/engine/assigned-project";
import { secretsBetween, type SecretSearch } from "@/lib/engine/secrets-between";
import { toRun, toTask } from "@/lib/engine/store/rows";
import { branchHead, setRunBranch } from "@/lib/git/branches";
import { commitTree, isAncestor, mergeCommits, treeOf } from "@/lib/git/commits";
import { editFiles } from "@/lib/git/edit-files";
import { type Repository, repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";

type WorkSoFar = NonNullable<Task["work"]>;

/** Puts what agents have written for a task on a branch. With nothing written, that is the run's head. */
export async function publishWork(orgId: string, runId: string, taskId: string): Promise<TakenOver> {
  const { run, task } = await inOrganisation(orgId, async (tx) => ({
    run: await tx.run.findUniqueOrThrow({ where: { id: runId } }),
    task: await tx.task.findFirstOrThrow({ where: { runId, id: taskId, status: { not: "dropped" } } }),
  }));
  const repository = repositoryOf(orgId, run.projectId);
  const branch = workBranchOf(run.branch, taskId);
  const { work, title } = toTask(task);
  if (!work) {
    await setRunBranch(repository, branch, run.headCommit);
    return { taskId, branch, withheld: [] };
  }

  const { secrets: projectSecrets } = await readAssignedProject(orgId, run.projectId);
  const search = { orgId, repository, projectSecrets, allowed: toRun(run).agenda.allowedSecrets };
  const { tree, withheld } = await withoutSecrets(search, work);
  // Someone may have cloned it already.
  if (!(await holds(repository, branch, work.base, tree))) {
    const commit = await commitTree(repository, { tree, parents: [work.base], message: `Work so far: ${title}` });
    await setRunBranch(repository, branch, commit);
  }
  return { taskId, branch, withheld };
}

/** This work has not met the gate, and every viewer can clone the branch. */
async function withoutSecrets(search: SecretSearch, work: WorkSoFar): Promise<{ tree: string; withheld: string[] }> {
  const { repository } = search;
  const whole = await joined(repository, work);
  const withheld: string[] = [];
  // One search names only so many. Each round puts back at least one file, which then adds nothing.
  for (;;) {
    const edits = withheld.map((path) => ({ path, from: { commit: work.base, path } }));
    const tree = await editFiles(repository, whole, edits);
    const found = await secretsBetween(search, work.base, tree);
    if (found.length === 0) return { tree, withheld };
    withheld.push(...new Set(found.map(({ path }) => path)));
    if (new Set(withheld).size < withheld.length) throw new Error("A file that holds a secret could not be left out.");
  }
}

/** Where agents that worked side by side disagree, git's markers stay for the person to resolve. */
async function joined(repository: Repository, { commit, alongside = [] }: WorkSoFar): Promise<string> {
  let soFar = commit;
  for (const other of alongside) {
    const { tree } = await mergeCommits(repository, soFar, other);
    soFar = await commitTree(repository, { tree, parents: [soFar, other], message: "Join the agents' work" });
  }
  return soFar;
}

async function holds(repository: Repository, branch: string, base: string, tree: string): Promise<boolean> {
  const head = await branchHead(repository, branch);
  return head !== null && (await treeOf(repository, head)) === tree && (await isAncestor(repository, base, head));
}
