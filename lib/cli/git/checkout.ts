import { basename } from "node:path";
import { execa } from "execa";
import { AppError } from "@/lib/contracts/errors";

/** The git checkout that the command was started in. */
export interface Checkout {
  /** Its folder's. */
  name: string;
  /** Null while HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

/** Null where git says no. */
export async function askGit(...args: string[]): Promise<string | null> {
  const { failed, stdout } = await execa("git", args, { reject: false });
  return failed ? null : stdout;
}

export async function findCheckout(): Promise<Checkout | null> {
  const found = await execa("git", ["rev-parse", "--show-toplevel"], { reject: false, env: { LC_ALL: "C" } });
  if (found.code === "ENOENT" || /not a git repository/.test(found.stderr)) return null;
  // Taken for no checkout, it would give a run that verifies other code than the person's.
  if (found.failed) throw new AppError("invalid", `git cannot use this folder.\n${found.stderr}`);
  const ref = await askGit("symbolic-ref", "--quiet", "HEAD");
  return {
    name: basename(found.stdout),
    branch: ref?.replace(/^refs\/heads\//, "") ?? null,
    commit: await askGit("rev-parse", "--quiet", "--verify", "HEAD"),
  };
}

/** Changed, staged or untracked. */
export async function uncommittedPaths(): Promise<string[]> {
  const listing = await askGit("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal");
  return (listing ?? "").split("\0").flatMap((entry) => entry.slice(3) || []);
}

export async function remoteUrls(): Promise<string[]> {
  const listing = await askGit("config", "--get-regexp", "^remote\\..*\\.url$");
  return listing?.split("\n").map((line) => line.slice(line.indexOf(" ") + 1)) ?? [];
}

/** A checkout may have a project on each of several servers. */
const projectKey = (serverUrl: string): string => `proofline.${serverUrl}.project`;

export function rememberedProject(serverUrl: string): Promise<string | null> {
  return askGit("config", "--local", "--get", projectKey(serverUrl));
}

export async function rememberProject(serverUrl: string, projectId: string): Promise<void> {
  await askGit("config", "--local", projectKey(serverUrl), projectId);
}
