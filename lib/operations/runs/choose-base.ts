import { AppError } from "@/lib/contracts/errors";
import { branchHead, defaultBranch, HEADS, isEngineRef } from "@/lib/git/branches";
import { baseForRun } from "@/lib/git/pins";
import type { Repository } from "@/lib/git/repository";

interface Base {
  /** Null: the default branch. */
  baseBranch: string | null;
  baseCommit: string;
}

/**
 * Where a run starts, which is also where it is merged. Merging it anywhere else would bring along commits that are
 * not in the diff that people approve.
 */
export async function chooseBase(repository: Repository, asked?: string): Promise<Base> {
  if (asked === undefined || asked === (await defaultBranch(repository)).name) {
    return { baseBranch: null, baseCommit: await baseForRun(repository) };
  }
  if (isEngineRef(HEADS + asked)) {
    throw new AppError("invalid", `Only the engine writes ${asked}. Push it under another name, and start from that.`);
  }
  const head = await branchHead(repository, asked);
  if (head === null) throw new AppError("invalid", `The project has no branch ${asked}. Push it first.`);
  return { baseBranch: asked, baseCommit: await baseForRun(repository, head) };
}
