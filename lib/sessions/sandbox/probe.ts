import { text } from "node:stream/consumers";
import { bubblewrap } from "./bubblewrap";
import { explainMaskedProc } from "./masked-proc";

export type SandboxProbe = { ok: true } | { ok: false; cause: "missing" | "apparmor" | "other"; detail: string };

/** AppArmor lets bubblewrap make its namespaces, and then denies one of these two first steps in them. */
const APPARMOR = /setting up uid map: Permission denied|loopback: Failed RTM_NEW(ADDR|LINK)/;
const NO_PROC = /Can't mount proc/;
const MISSING = /bwrap: not found/;

/** Starts a real sandbox, as the user that sessions run as. */
export async function probeSandbox(): Promise<SandboxProbe> {
  const failure = await failureToRun().catch((error: Error) => error.message);
  if (failure === null) return { ok: true };
  const detail = failure.replace(/\s+/g, " ");
  if (MISSING.test(detail)) return { ok: false, cause: "missing", detail: "bubblewrap (bwrap) is not on the PATH." };
  if (NO_PROC.test(detail)) return { ok: false, cause: "other", detail: `${detail}. ${explainMaskedProc()}`.trim() };
  return { ok: false, cause: APPARMOR.test(detail) ? "apparmor" : "other", detail };
}

async function failureToRun(): Promise<string | null> {
  const sandbox = await bubblewrap.start({
    command: "true",
    args: [],
    env: { PATH: "/usr/bin:/bin" },
    cwd: "/",
    mounts: [],
    links: [],
    hidden: [],
    forwards: [],
  });
  const [exitCode, errors] = await Promise.all([sandbox.exited, text(sandbox.stderr), text(sandbox.stdout)]);
  return exitCode === 0 ? null : `A command in the sandbox ended with code ${exitCode}. ${errors}`.trim();
}
