import { execa } from "execa";
import { Refusal } from "../support/refusal";
import { requireSandbox } from "./sandbox";
import { installSystemPackages, type Needs } from "./system-packages";

export async function prepareMachine(needs: Needs): Promise<void> {
  await requireGit();
  await installSystemPackages(needs);
  await requireSandbox();
}

/** Merges are made without a checkout, by `git merge-tree --write-tree`. */
async function requireGit(): Promise<void> {
  const { stdout } = await execa("git", ["--version"], { reject: false });
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(stdout ?? "") ?? [];
  if (Number(major) > 2 || (Number(major) === 2 && Number(minor) >= 38)) return;
  throw new Refusal(`Proofline needs git 2.38 or newer, and this machine has ${version ?? "none"}.`);
}
