import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { inheritedEnvironment } from "@/scripts/support/inherited";

export const PATIENCE = { timeout: 240_000, interval: 200 };

const optionsWith = (env) => ({ env: { ...inheritedEnvironment(), ...env }, extendEnv: false, reject: false });

/** One of the server's commands, with these settings alone. */
export function runCommand(args, env) {
  return execa("node", ["scripts/bootstrap.js", ...args], optionsWith(env));
}

/** Resolves once `isUp` holds. `stop` gives its exit code and all that it printed. */
export async function startProcess([program, ...args], env, isUp, options = {}) {
  const child = execa(program, args, { ...optionsWith(env), all: true, ...options });
  let ended;
  void child.then((result) => (ended = result));
  const stop = (signal = "SIGTERM") => (child.kill(signal), child);
  onTestFinished(async () => void (await stop()));

  await vi.waitUntil(() => ended ?? isUp(), PATIENCE);
  if (ended) throw new Error(ended.message);
  return { stop };
}
