import type { CheckResult } from "@/lib/core/phase";
import { environmentAt, type Work } from "../work";
import { asProblem } from "./problem";
import { stepResult } from "./step-result";

const INSTALL_TOOLCHAINS = { kind: "install", command: "# Install the toolchains", directory: "" } as const;

/** A failed check if `commit` asks for a version that is not to be had, and `head` does not. Other trouble is thrown. */
export async function unobtainablePin(work: Work, head: string, commit: string): Promise<CheckResult | null> {
  const failure = await environmentAt(work, commit).then(() => null, asProblem);
  if (!failure) return null;
  if (!failure.trouble.noSuchVersion) throw failure;
  await environmentAt(work, head);
  const note = `${failure.message} This change asks for that version. Ask for one that can be installed, such as a major version alone.`;
  return { ...stepResult(INSTALL_TOOLCHAINS, commit, failure), note };
}
