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

export function credentialsOf(upstream: Upstream | null): { user: string; token: string | undefined } {
  const [, user = "x-access-token", token] = /^(?:([^:]+):)?(.+)$/.exec(upstream?.token ?? "") ?? [];
  return { user, token };
}

/** The limits are for all of `use`. Git offers the token to the upstream's own host alone, even after a redirect. */
export async function withRemotes<Result>(
  repository: Repository,
  upstream: Upstream | null,
  use: (remoteGit: RemoteGit) => Promise<Result>,
  limits: typeof REMOTE_LIMITS & { until?: AbortSignal } = REMOTE_LIMITS,
): Promise<Result> {
  const origin = upstream && new URL(plainHttpsUrl(upstream.url)).origin;
  const { user, token } = credentialsOf(upstream);
  const tunnel = await openGuardedTunnel(limits.megabytes);
  const timeOut = AbortSignal.timeout(limits.seconds * 1000);
  const signal = limits.until ? AbortSignal.any([timeOut, limits.until]) : timeOut;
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
        const isPush = args[0] === "push";
        if (timeOut.aborted)
          throw new Outage(`${isPush ? "Pushing" : "Fetching"} took longer than ${limits.seconds} seconds.`);
        if (signal.aborted) throw new Outage("Proofline was stopped while git was at work.");
        throw tunnel.takeFailure() ?? (error instanceof GitError ? explain(error, token, isPush) : error);
      }),
    );
  } finally {
    tunnel.close();
  }
}

function explain(error: GitError, token: string | undefined, isPush: boolean): AppError {
  // Git repeats what the host says, and a host may repeat what it was sent.
  const detail = token ? error.detail.replaceAll(token, "[token]") : error.detail;
  const status = /error: (429|5\d\d)\b/.exec(detail)?.[1];
  if (status) return new Outage(`The host answered with the error ${status}.`);
  if (/Empty reply|Connection reset|non-properly terminated|unexpected eof/i.test(detail))
    return new Outage("The host broke the connection off.");
  if (isPush) return new AppError("conflict", `The host refused the push: ${oneLine(reasonsIn(detail), 600)}`);
  if (/could not read Username|Authentication failed|not found|error: 40[134]/.test(detail)) {
    return new AppError(
      "invalid",
      token
        ? "There is no repository at that address that the token may read. It may have expired."
        : "There is no public repository at that address. A private one needs a token.",
    );
  }
  return new AppError("invalid", `Git said: ${oneLine(detail, 300)}`);
}

/** What the host's hooks printed, and why the ref was rejected, without git's advice to someone at a terminal. */
function reasonsIn(detail: string): string {
  const reasons = [...detail.matchAll(/^remote: (.*)|^ ! \[[\w ]+\] +\S+ -> \S+ \((.*)\)$/gm)];
  return (
    reasons
      .map(([, printed, rejected]) => (printed ?? rejected ?? "").trim())
      .filter(Boolean)
      .join("; ")
      .replace(/fetch first|non-fast-forward/, "its branch holds commits that the run does not have") || detail
  );
}
