import { execa } from "execa";
import { Refusal } from "../support/refusal";
import { AGENT_CLIS, NATIVE_LIBRARIES } from "./programs-in-packages";
import { requireSandbox } from "./sandbox";
import { installSystemPackages, type Needs } from "./system-packages";
import { requireWholeInstall } from "./whole-install";

export async function prepareMachine(needs: Needs): Promise<void> {
  await requireGit();
  await installSystemPackages(needs);
  if (needs.sandbox === false) return requireWholeInstall(NATIVE_LIBRARIES);
  await requireSandbox();
  await requireWholeInstall([...AGENT_CLIS, ...NATIVE_LIBRARIES]);
}

/** Answers with its version. Merges are made without a checkout, by `git merge-tree --write-tree`. */
export async function requireGit(): Promise<string> {
  const { stdout } = await execa("git", ["--version"], { reject: false });
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(stdout ?? "") ?? [];
  if (version && (Number(major) > 2 || (Number(major) === 2 && Number(minor) >= 38))) return version;
  throw new Refusal(`Proofline needs git 2.38 or newer, and this machine has ${version ?? "none"}.`);
}
