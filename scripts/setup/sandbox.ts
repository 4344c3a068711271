import { realpathSync } from "node:fs";
import { probeSandbox, type SandboxProbe } from "@/lib/sessions/sandbox/probe";
import { findProgram } from "../support/programs";
import { Refusal } from "../support/refusal";
import { type Repair, repairAsRoot } from "./as-root";

const PROFILE_FILE = "/etc/apparmor.d/proofline-bwrap";

type Failure = Extract<SandboxProbe, { ok: false }>;

/** Starts a real sandbox, since having bubblewrap does not mean that the kernel lets it work. */
export async function requireSandbox(): Promise<void> {
  let probe = await probeSandbox();
  const repair = !probe.ok && repairOf(probe);
  if (repair) {
    await repairAsRoot(repair);
    probe = await probeSandbox();
  }
  if (!probe.ok) throw new Refusal(troubleOf(probe));
}

export function troubleOf({ detail }: Failure): string {
  return `A sandbox cannot start here (${oneLine(detail)}). See "The sandbox" in docs/configuration.md.`;
}

export function repairOf({ cause, detail }: Failure): Repair | undefined {
  const bwrap = findProgram("bwrap");
  if (cause !== "apparmor" || !bwrap) return undefined;
  return {
    reason: `AppArmor stops bubblewrap from making a sandbox (${oneLine(detail)}). A profile can allow user namespaces for bubblewrap alone.`,
    command: profileCommand(realpathSync(bwrap)),
    // It loosens the machine's security policy.
    askEvenRoot: true,
  };
}

function profileCommand(bwrap: string): string {
  if (!/^[\w./+-]+$/.test(bwrap)) throw new Refusal(`AppArmor blocks ${bwrap}. Put bubblewrap at a plainer path.`);
  const profile = `abi <abi/4.0>, profile proofline-bwrap ${bwrap} flags=(unconfined) { userns, }`;
  return `echo "${profile}" > ${PROFILE_FILE} && apparmor_parser --replace ${PROFILE_FILE}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
