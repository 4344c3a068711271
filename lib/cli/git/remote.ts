import { execa } from "execa";
import type { Server } from "../server";

export interface Remote {
  url: string;
  /** `said` is all that git printed. */
  git(...args: string[]): Promise<{ ok: boolean; said: string }>;
}

/**
 * A project's repository. The token travels in git's environment, which only this user can read: never in a command
 * line, an address or a stored setting, and never to a credential helper, which would keep it.
 */
export function remoteOf(server: Server, { cloneUrl }: { cloneUrl: string }): Remote {
  // The server names its public address, which may not be the one that the token was given for.
  const url = server.url + new URL(cloneUrl).pathname;
  const credentials = Buffer.from(`proofline:${server.token}`).toString("base64");
  const env = {
    ...asVariables([
      [`http.${url}.extraHeader`, `Authorization: Basic ${credentials}`],
      [`http.${url}.followRedirects`, "false"],
      ["credential.helper", ""],
    ]),
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    // Proofline keeps the pointers of Git LFS, and has no store for its files.
    GIT_LFS_SKIP_PUSH: "1",
  };
  return {
    url,
    async git(...args) {
      const { failed, all } = await execa("git", args, { env, all: true, stdin: "ignore", reject: false });
      return { ok: !failed, said: all };
    },
  };
}

/** After any settings that the person gives git in the same way. */
function asVariables(settings: [key: string, value: string][]): Record<string, string> {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const numbered = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(numbered), GIT_CONFIG_COUNT: String(first + settings.length) };
}

export function fetchInto(remote: Remote, refspec: string): ReturnType<Remote["git"]> {
  return remote.git("fetch", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", remote.url, refspec);
}
