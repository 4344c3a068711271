import { MAX_PARTS } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import type { PartStatus } from "@/lib/contracts/parts";
import { resolveComments } from "../checkpoints/comments";
import { endRun } from "../control/end-run";
import { say } from "../lead/chat";
import { isHeld } from "../lookup";
import type { PlanRequest } from "../phase";
import { setStage, type Step } from "../step";
import { askToConfirm } from "../verification/confirmation";
import { beginPart } from "./begin-part";
import { passMessagesOn } from "./chat";
import { deliverPart } from "./deliver-part";
import { isReady, manifestOf, newPart } from "./manifest";
import { askAboutStoppedPart } from "./stopped-part";

/** A parent has no lead and no tasks. Whenever no part has the turn, it makes the next move. */
export function steerParent(step: Step): void {
  passMessagesOn(step);
  if (step.run.agenda.planning) addPartFor(step, step.run.agenda.planning);
  while (isIdle(step) && moved(step));
}

function isIdle(step: Step): boolean {
  const { run, phases } = step;
  const busy = phases.length > 0 || manifestOf(step).parts.some(({ status }) => status === "active");
  return run.stage === "build" && !busy && !isHeld(step);
}

/** Each move leaves the parent busy, held or past building, or delivers a part. */
function moved(step: Step): boolean {
  const manifest = manifestOf(step);
  const { parts } = manifest;
  const first = (status: PartStatus) => parts.find((part) => part.status === status);

  // Whichever goes second has to be joined, and may not fit: that risk is for the one without proof.
  const finished = parts.find(({ result }) => result?.status === "verified") ?? first("finished");
  const queued = first("queued");
  const ready = parts.find((part) => isReady(manifest, part));
  const stopped = first("stopped");

  if (finished) deliverPart(step, finished);
  else if (queued) Object.assign(queued, { status: "active", turns: queued.turns + 1 });
  else if (ready) beginPart(step, ready);
  else if (first("stuck")) return false;
  else if (stopped) askAboutStoppedPart(step, stopped);
  else conclude(step);
  return true;
}

/** Every check has run on the head by now. A person's word was about an earlier commit, so it is asked for again. */
function conclude(step: Step): void {
  if (manifestOf(step).parts.some(({ status }) => status !== "verified")) return endRun(step, "unverified");
  setStage(step, "verify");
  askToConfirm(step);
}

/** What would make another run plan anew makes a parent run one more part. */
function addPartFor(step: Step, { reason, directions, comments }: PlanRequest): void {
  const { parts, sectionLengths } = manifestOf(step);
  if (parts.length >= MAX_PARTS) return withoutRoomForChanges(step);
  const section = { title: "Requested changes", text: [reason, ...directions].join("\n\n") };
  step.history.sections = { sections: [section], replace: false };
  sectionLengths.push(section.text.length);
  parts.push(newPart({ title: section.title, sections: [sectionLengths.length], dependsOn: [] }, parts.length));

  resolveComments(step, comments, `Passed on, word for word, as part ${parts.length}.`);
  step.run.agenda.planning = null;
  setStage(step, "build");
}

/** Someone who will not confirm a criterion must still be able to say so, and to keep the work. */
function withoutRoomForChanges(step: Step): void {
  const why = `Changes become one more part, and this run has the most that it may have, ${MAX_PARTS}. Start a new run for them.`;
  if (step.run.stage !== "verify") throw new AppError("conflict", why);
  say(step, why, true);
  endRun(step, "unverified");
}
