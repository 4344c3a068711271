import type { GitHostKind } from "@/lib/contracts/git-host";
import type { HostedRepository } from "@/lib/core/git-host/addresses";
import { credentialsOf, type Upstream } from "@/lib/git/remote";
import { giteaApi } from "./gitea";
import type { HostApi } from "./host-api";
import { hostFetch } from "./host-fetch";

/** A project's upstream, on a host whose API we know. */
export interface HostConnection {
  kind: GitHostKind;
  repository: HostedRepository;
  upstream: Upstream;
}

export async function hostApi({ kind, repository, upstream }: HostConnection, until?: AbortSignal): Promise<HostApi> {
  const fetch = hostFetch(credentialsOf(upstream).token, until);
  if (kind === "gitea") return giteaApi(repository, fetch);
  // Only a process that calls GitHub pays for octokit.
  const { gitHubApi } = await import("./github");
  return gitHubApi(repository, fetch);
}
