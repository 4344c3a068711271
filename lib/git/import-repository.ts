import { AppError } from "@/lib/contracts/errors";
import { oneLine } from "@/lib/core/text";
import { adoptDefaultBranch, HEADS, isEngineRef } from "./branches";
import { openGuardedTunnel } from "./guarded-tunnel";
import { createRepository } from "./repository";
import { git, GitError, type GitOptions, type Repository } from "./run-git";

const LIMITS = { megabytes: 1024, seconds: 240 };

/** Creates the repository if need be, and copies a public one's branches and tags into it. */
export async function importRepository(repository: Repository, address: string, limits = LIMITS): Promise<void> {
  const url = publicHttpsUrl(address);
  await createRepository(repository);
  const tunnel = await openGuardedTunnel(limits.megabytes);
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  // Git's helper for https outlives a killed git, until its connection ends.
  signal.addEventListener("abort", () => tunnel.close());
  try {
    await copyRefs(repository, url, {
      signal,
      settings: { "http.proxy": tunnel.url },
      env: { GIT_ALLOW_PROTOCOL: "https", GIT_SSL_CAINFO: process.env.GIT_SSL_CAINFO ?? process.env.SSL_CERT_FILE },
    });
  } catch (error) {
    if (signal.aborted) throw new AppError("invalid", `The import took longer than ${limits.seconds} seconds.`);
    throw tunnel.failure() ?? (error instanceof GitError ? explain(error) : error);
  } finally {
    tunnel.close();
  }
}

function publicHttpsUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url?.protocol !== "https:") throw new AppError("invalid", "Give the repository's https address.");
  if (url.username || url.password) {
    throw new AppError(
      "invalid",
      "Leave the user name and password out of the address. For a private repository, start an empty project and push to it.",
    );
  }
  return url.href;
}

async function copyRefs(repository: Repository, url: string, options: GitOptions): Promise<void> {
  const listing = await git(repository, ["ls-remote", "--symref", url, "HEAD"], options);
  const remoteDefault = /^ref: (refs\/heads\/[^\t]+)\tHEAD$/m.exec(listing)?.[1];
  const refspecs = ["refs/heads", "refs/tags"].flatMap((kind) => [
    `+${kind}/*:${kind}/*`,
    `^${kind}/proofline`,
    `^${kind}/proofline/*`,
  ]);
  await git(repository, ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", url, ...refspecs], options);
  if (remoteDefault && !isEngineRef(remoteDefault)) await git(repository, ["symbolic-ref", "HEAD", remoteDefault]);
  await adoptDefaultBranch(repository, [`${HEADS}main`, `${HEADS}master`]);
}

function explain({ detail }: GitError): AppError {
  if (/could not read Username|Authentication failed|not found|error: 40[134]/.test(detail)) {
    return new AppError(
      "invalid",
      "There is no public repository at that address. For a private one, start an empty project and push to it.",
    );
  }
  return new AppError("invalid", `The repository could not be imported. Git said: ${oneLine(detail, 300)}`);
}
