import { realpathSync } from "node:fs";
import { probeSandbox } from "@/lib/sessions/sandbox/probe";
import { findProgram } from "../support/programs";
import { Refusal } from "../support/refusal";
import { repairAsRoot } from "./as-root";

const PROFILE_FILE = "/etc/apparmor.d/proofline-bwrap";

/** Starts a real sandbox, since having bubblewrap does not mean that the kernel lets it work. */
export async function requireSandbox(): Promise<void> {
  let probe = await probeSandbox();
  const bwrap = findProgram("bwrap");
  if (!probe.ok && probe.cause === "apparmor" && bwrap) {
    await repairAsRoot({
      reason: `AppArmor stops bubblewrap from making a sandbox (${oneLine(probe.detail)}). A profile can allow user namespaces for bubblewrap alone.`,
      command: profileCommand(realpathSync(bwrap)),
      // It loosens the machine's security policy.
      askEvenRoot: true,
    });
    probe = await probeSandbox();
  }
  if (!probe.ok) {
    throw new Refusal(
      `A sandbox cannot start here (${oneLine(probe.detail)}). See "The sandbox" in docs/configuration.md.`,
    );
  }
}

function profileCommand(bwrap: string): string {
  if (!/^[\w./+-]+$/.test(bwrap)) throw new Refusal(`AppArmor blocks ${bwrap}. Put bubblewrap at a plainer path.`);
  const profile = `abi <abi/4.0>, profile proofline-bwrap ${bwrap} flags=(unconfined) { userns, }`;
  return `echo "${profile}" > ${PROFILE_FILE} && apparmor_parser --replace ${PROFILE_FILE}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
