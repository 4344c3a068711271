import { AppError } from "@/lib/contracts/errors";
import { GitError, type Repository, runGit } from "./run-git";

const MAX_REQUEST_BYTES = 16 * 1024 * 1024;
const WANT = /want ([0-9a-f]{40})/gi;

/** A fetch's request only lists ids, so it can be read whole before git sees it. */
export async function readFetchRequest(body: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    if ((length += chunk.length) > MAX_REQUEST_BYTES)
      throw new AppError("too_large", "Fetch fewer branches and tags at once.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * Hiding a ref only keeps it out of the list: git sends any object that is asked for by its id. The repository also
 * holds submodules, and candidates that were refused for a secret.
 */
export async function wantsOnlyPublished(repository: Repository, request: Buffer): Promise<boolean> {
  const input = [...request.toString("latin1").matchAll(WANT)].map(([, id]) => `${id}\n`).join("");
  if (!input) return true;
  const args = ["rev-list", "--objects", "--stdin", "--not", "--branches", "--tags"];
  try {
    return (await runGit(repository, args, { input, cutAt: 1 })).stdout.length === 0;
  } catch (error) {
    // An id that is unknown gets the same answer as one that is hidden.
    if (error instanceof GitError) return false;
    throw error;
  }
}
