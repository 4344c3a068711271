import { say } from "../lead/chat";
import { beginSplitRun } from "../parts/propose-parts";
import type { Step } from "../step";
import { bullets } from "../text";
import { startBaseline } from "./baseline";
import { startGather } from "./interview";
import { startTriage } from "./triage";

/** A child is never triaged, and so never decomposed. */
export function beginIntake(step: Step, warnings: string[] = []): void {
  if (warnings.length > 0) say(step, `About the brief:\n\n${bullets(warnings)}`, true);
  const { manifest, parent } = step.run;
  if (manifest) return beginSplitRun(step);
  if (parent) startGather(step, 1);
  else startTriage(step);
  startBaseline(step);
}
