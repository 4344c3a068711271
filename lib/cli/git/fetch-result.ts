import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/contracts/errors";
import type { RunView } from "@/lib/contracts/runs";
import { shortCommit } from "@/lib/core/text";
import type { Server } from "../server";
import { askGit } from "./checkout";
import { fetchInto, remoteOf } from "./remote";

/** The visible branch follows the run's head, and after a crash it takes the sweeper to move it. */
const TRIES = 10;
const REST_MS = 1000;

/** Into a local branch of the same name. No other branch and no file changes. */
export async function fetchResult(server: Server, { project, branch, headCommit }: RunView): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const holdsHead = async () => (await askGit("merge-base", "--is-ancestor", "--", headCommit, ref)) !== null;
  if (await holdsHead()) return;

  let why = "";
  for (let tries = 0; tries < TRIES; tries += 1) {
    if (tries > 0) await sleep(REST_MS);
    const { ok, said } = await fetchInto(remoteOf(server, project), `${ref}:${ref}`);
    if (ok && (await holdsHead())) return;
    why = ok ? `It is not at ${shortCommit(headCommit)} yet.` : said;
  }
  throw new AppError("conflict", `${branch} could not be fetched. \`proofline watch\` tries again.\n${why}`);
}
