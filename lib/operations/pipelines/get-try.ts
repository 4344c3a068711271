import { text } from "node:stream/consumers";
import type { TryDetail } from "@/lib/contracts/boards";
import { AppError } from "@/lib/contracts/errors";
import { boardOf } from "@/lib/core/workflows/pipeline/board";
import { changedFiles } from "@/lib/git/diffs";
import { readBlob } from "@/lib/git/objects";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readBoards, readPrompts } from "./read-boards";

/** The prompt, the output and the diff of one try of a role. */
export async function getTry(actor: Actor, runId: string, phaseId: string): Promise<TryDetail> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { projectId, left, prompts } = await inOrganisation(orgId, async (tx) => {
    const { projectId, attempts } = await readBoards(tx, runId);
    const found = attempts
      .flatMap(({ attempt }) => boardOf(attempt).cards.flatMap(({ tries }) => tries))
      .find((one) => one.phaseId === phaseId);
    if (!found) throw new AppError("not_found", "No role of this run's pipeline had that phase.");
    return { projectId, left: found.left, prompts: await readPrompts(tx, phaseId) };
  });

  const repository = repositoryOf(orgId, projectId);
  const diff = left?.diff ?? null;
  return {
    prompts,
    output: left?.answer ? await text(readBlob(repository, left.answer.output)) : null,
    changes: diff && { from: diff.from, to: diff.to, files: await changedFiles(repository, diff.from, diff.to) },
  };
}
