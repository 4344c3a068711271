import type { Input } from "../input";
import { hasEnded } from "../lookup";
import type { RunState } from "../state";
import type { Step } from "../step";
import { passRepliesBack } from "./chat";
import type { Manifest, Parent, Part } from "./family";
import { send, type Shared, type Terms } from "./letter";
import { hasOpenRun } from "./manifest";
import { reportOf } from "./part-report";
import { stopPart } from "./stopped-part";

const SHARED = ["budgetUsd", "budgetTokens", "pause"] as const;

const differ = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);

/** Last in every decision. Letters follow from what has changed, so no other rule has to remember to send one. */
export function writeLetters(before: RunState, step: Step, input: Input): void {
  const { parent, manifest } = step.run;
  if (parent) writeToParent(before, step, parent, input);
  if (manifest) writeToParts(before, step, manifest, input);
  if (differ(before.run.manifest, manifest) || (manifest && differ(before.criteria, step.criteria)))
    step.events.push({ type: "parts" });
}

function writeToParent(before: RunState, step: Step, parent: Parent, input: Input): void {
  // Only what changed here: the rest of this run's copy may be about to be replaced.
  const changed = SHARED.filter((field) => before.run[field] !== step.run[field]);
  if (changed.length > 0 && input.type !== "letter" && !hasEnded(step)) {
    const change: Partial<Shared> = Object.fromEntries(changed.map((field) => [field, step.run[field]]));
    send(step, parent.runId, { type: "part.change", change });
  }

  const isNew = (answer: object) => before.run.agenda.answers.every((old) => differ(old, answer));
  for (const answer of step.run.agenda.answers.filter(isNew))
    send(step, parent.runId, { type: "part.answer", part: parent.part, ...answer });

  passRepliesBack(step, parent);
  const report = reportOf(step, parent);
  if (differ(reportOf(before, before.run.parent ?? parent), report))
    send(step, parent.runId, { type: "part.report", runId: step.run.id, report });
}

function writeToParts(before: RunState, step: Step, manifest: Manifest, input: Input): void {
  for (const part of manifest.parts.filter(hasOpenRun)) {
    if (hasEnded(step)) {
      send(step, part.runId, { type: "parent.ended" });
      stopPart(step, part, "The whole run ended before this part did.");
      continue;
    }
    const earlier = before.run.manifest?.parts.find(({ runId }) => runId === part.runId);
    const terms = termsOf(step, part);
    if (earlier && differ(termsOf(before, earlier), terms)) send(step, part.runId, { type: "parent.terms", terms });
    // A wait for a provider is the child's own.
    if (input.type === "run.resume") send(step, part.runId, { type: "parent.resume" });
  }
}

function termsOf({ run: { budgetUsd, budgetTokens, pause, manifest } }: RunState, { turns }: Part): Terms {
  return { budgetUsd, budgetTokens, pause, turns, approvers: manifest?.approvers ?? [] };
}
