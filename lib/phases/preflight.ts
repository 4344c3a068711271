import { adapters } from "@/lib/agents/adapters";
import type { PreflightCheck } from "@/lib/contracts/provider-health";
import { CLI_NAMES, type Vendor, VENDOR_NAMES } from "@/lib/contracts/words";
import { listed, oneLine } from "@/lib/core/text";
import { mendDirectories } from "@/lib/sessions/mend-directories";
import { HOME, type Session } from "@/lib/sessions/session";
import { askVersion, runQuietly } from "./agents/start-cli";
import { type KeyOwner, openProvider } from "./provider";

const DETAIL_LENGTH = 300;
const TRY_TO_WRITE = `for folder in ${HOME} /tmp; do rm "$(mktemp -p "$folder")" || exit 1; done`;

interface Preflight {
  ready: boolean;
  checks: PreflightCheck[];
}

type Finding = Omit<PreflightCheck, "name">;

/** Whether the vendor's CLI could be launched in `session`. Mends its directories, and calls no model. */
export async function preflight(
  work: KeyOwner & { signal: AbortSignal },
  session: Session,
  vendor: Vendor,
): Promise<Preflight> {
  const inSandbox = (check: Promise<Finding>, failed: string): Promise<Finding> =>
    check.catch((error: Error) => {
      work.signal.throwIfAborted();
      return failure(failed, error.message);
    });
  const cli = CLI_NAMES[vendor];
  const checks: PreflightCheck[] = [
    { name: "key", ...(await checkKey(work, vendor)) },
    { name: "directories", ...(await inSandbox(checkDirectories(session), NOT_WRITABLE)) },
    { name: "cli", ...(await inSandbox(checkCli(session, vendor), doesNotStart(cli))) },
  ];
  return { ready: checks.every(({ ok }) => ok), checks };
}

const NOT_WRITABLE = "The session's directories cannot be written to.";
const doesNotStart = (cli: string): string => `${cli} does not start in the sandbox.`;

function failure(what: string, why: string): Finding {
  return { ok: false, detail: `${what} ${oneLine(why, DETAIL_LENGTH)}`.trim() };
}

export async function checkKey(owner: KeyOwner, vendor: Vendor): Promise<Finding> {
  const provider = await openProvider(owner, vendor);
  if (typeof provider === "string") return { ok: false, detail: provider };
  await provider.close();
  return { ok: true, detail: `The organisation has a key for ${VENDOR_NAMES[vendor]}.` };
}

async function checkDirectories(session: Session): Promise<Finding> {
  const mended = await mendDirectories(session);
  const { ok, output } = await runQuietly(session, { command: "bash", args: ["-c", TRY_TO_WRITE] });
  if (!ok) return failure(NOT_WRITABLE, output);
  const repaired = mended.length > 0 ? `, after a repair of its ${listed(mended)}` : "";
  return { ok, detail: `The session's directories exist and are writable${repaired}.` };
}

async function checkCli(session: Session, vendor: Vendor): Promise<Finding> {
  const { ok, output } = await askVersion(session, adapters[vendor]);
  if (!ok) return failure(doesNotStart(CLI_NAMES[vendor]), output);
  const name = [CLI_NAMES[vendor], /\d+(\.\d+)+/.exec(output)?.[0]].filter(Boolean).join(" ");
  return { ok, detail: `${name} starts in the sandbox.` };
}
