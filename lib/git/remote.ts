import { AppError } from "@/lib/contracts/errors";
import { oneLine } from "@/lib/core/text";
import { openGuardedTunnel } from "./guarded-tunnel";
import { Outage } from "./outage";
import { git, GitError, type Repository } from "./run-git";

export const REMOTE_LIMITS = { megabytes: 1024, seconds: 240 };

/** Where a project was imported from. The token may be `user:token`, for a host that minds the name. */
export interface Upstream {
  url: string;
  token: string | null;
}

/** Runs a git command that talks to another host. Its failure is an `AppError` that says what to do. */
export type RemoteGit = (args: string[]) => Promise<string>;

export const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];

/** Reads the token from its environment, which unlike a command line is not in the process list. */
const CREDENTIAL_HELPER = `!f() { printf 'username=%s\\npassword=%s\\n' "$REMOTE_USER" "$REMOTE_TOKEN"; }; f`;

export function plainHttpsUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url?.protocol !== "https:") throw new AppError("invalid", "Give the repository's https address.");
  if (url.username || url.password)
    throw new AppError(
      "invalid",
      "Leave the user name and password out of the address. A token has a field of its own.",
    );
  return url.href;
}

/** The limits are for all of `use`. Git offers the token to the upstream's own host alone, even after a redirect. */
export async function withRemotes<Result>(
  repository: Repository,
  upstream: Upstream | null,
  use: (remoteGit: RemoteGit) => Promise<Result>,
  limits = REMOTE_LIMITS,
): Promise<Result> {
  const origin = upstream && new URL(plainHttpsUrl(upstream.url)).origin;
  const [, user = "x-access-token", token] = /^(?:([^:]+):)?(.+)$/.exec(upstream?.token ?? "") ?? [];
  const tunnel = await openGuardedTunnel(limits.megabytes);
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  // Git's helper for https outlives a killed git, until its connection ends.
  signal.addEventListener("abort", () => tunnel.close());
  const options = {
    signal,
    settings: { "http.proxy": tunnel.url, ...(token && { [`credential.${origin}.helper`]: CREDENTIAL_HELPER }) },
    env: {
      GIT_ALLOW_PROTOCOL: "https",
      GIT_SSL_CAINFO: process.env.GIT_SSL_CAINFO ?? process.env.SSL_CERT_FILE,
      REMOTE_USER: user,
      REMOTE_TOKEN: token,
    },
  };

  try {
    return await use((args) =>
      git(repository, args, options).catch((error: unknown) => {
        if (signal.aborted) throw new Outage(`Fetching took longer than ${limits.seconds} seconds.`);
        throw tunnel.takeFailure() ?? (error instanceof GitError ? explain(error, token) : error);
      }),
    );
  } finally {
    tunnel.close();
  }
}

function explain({ detail }: GitError, token: string | undefined): AppError {
  if (/could not read Username|Authentication failed|not found|error: 40[134]/.test(detail)) {
    return new AppError(
      "invalid",
      token
        ? "There is no repository at that address that the token may read. It may have expired."
        : "There is no public repository at that address. A private one needs a token.",
    );
  }
  const status = /error: (429|5\d\d)\b/.exec(detail)?.[1];
  if (status) return new Outage(`The host answered with the error ${status}.`);
  if (/Empty reply|Connection reset|non-properly terminated|unexpected eof/i.test(detail))
    return new Outage("The host broke the connection off.");
  // Git repeats what the host says, and a host may repeat what it was sent.
  return new AppError("invalid", `Git said: ${oneLine(token ? detail.replaceAll(token, "[token]") : detail, 300)}`);
}
