import type { Decomposition, Grouping } from "@/lib/contracts/answers/parts";
import { AppError } from "@/lib/contracts/errors";
import type { PartsChange } from "@/lib/contracts/parts";
import { APPROVE_OR_SEND_BACK, closeCheckpoint, mustBeOpen, openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import { rememberAnswer } from "../checkpoints/remember";
import { startGather } from "../intake/interview";
import { say } from "../lead/chat";
import { dismissLead } from "../lead/dismiss";
import type { Phase, PhaseResults } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Person } from "../state";
import { recordCommand, setStage, type Step } from "../step";
import { counted, oneLine } from "../text";
import type { PartOutline, Proposal } from "./family";
import { manifestOf, newManifest, newPart } from "./manifest";
import { dependencyErrors, groupingErrors } from "./validate-parts";

/** People have seen a plain split before they started the run. */
export function beginSplitRun(step: Step): void {
  if (manifestOf(step).origin === "split") setStage(step, "build");
  else askAgent(step, null);
}

export function startDecomposing(step: Step): void {
  dismissLead(step, "The brief is being decomposed");
  const { agenda } = step.run;
  // No planner will read what people asked of the lead during the triage, so every role is told.
  for (const direction of agenda.planning?.directions ?? []) rememberAnswer(step, "What should change?", direction);
  agenda.planning = null;
  step.run.manifest = newManifest("decomposed", [], []);
  askAgent(step, null);
}

function askAgent(step: Step, feedback: string | null): void {
  setStage(step, "plan");
  if (manifestOf(step).origin === "decomposed")
    startPhase(step, "decompose", { feedback }, { agent: { role: "decomposer", tier: "strong" } });
  else startPhase(step, "group", { feedback }, { agent: { role: "grouper", tier: "standard" } });
}

export function onGrouped(step: Step, phase: Phase<"group">, result: PhaseResults["group"]): void {
  const proposal = checked(result, (answer) => groupingErrors(manifestOf(step).sectionLengths, answer));
  if ("unusable" in proposal) {
    const instead = phase.spec.feedback ? "the parts stay as they were" : "the brief is split at its headings";
    announce(step, phase, `The agent's grouping could not be used, so ${instead}.`, proposal.unusable);
  } else {
    adoptGrouping(step, proposal.answer);
    endPhase(step, phase, "passed", `Grouped the sections into ${counted(proposal.answer.parts.length, "part")}`);
  }
  askAboutParts(step);
}

export function onDecomposed(step: Step, phase: Phase<"decompose">, result: PhaseResults["decompose"]): void {
  const proposal = checked(result, dependencyErrors);
  if ("unusable" in proposal) {
    const instead = phase.spec.feedback ? "the parts stay as they were" : "the brief is carried out in one run";
    announce(step, phase, `The agent's decomposition could not be used, so ${instead}.`, proposal.unusable);
    return phase.spec.feedback ? askAboutParts(step) : runWhole(step);
  }
  if (proposal.answer.parts.length === 1) {
    endPhase(step, phase, "passed", "The brief is best carried out in one run");
    return runWhole(step);
  }
  adoptDecomposition(step, proposal.answer);
  endPhase(step, phase, "passed", `Decomposed the brief into ${counted(proposal.answer.parts.length, "part")}`);
  askAboutParts(step);
}

function checked<Answer>(proposal: Proposal<Answer>, errorsOf: (answer: Answer) => string[]): Proposal<Answer> {
  const errors = "answer" in proposal ? errorsOf(proposal.answer) : [];
  return errors.length > 0 ? { unusable: errors.join(" ") } : proposal;
}

function announce(step: Step, phase: Phase, fallback: string, why: string): void {
  const text = `${fallback} The reason: ${oneLine(why, 400)}`;
  endPhase(step, phase, "failed", fallback);
  manifestOf(step).notice = text;
  step.events.push({ type: "notice", phaseId: phase.id, text });
  say(step, text, true);
}

function runWhole(step: Step): void {
  step.run.manifest = null;
  startGather(step, 1);
}

function adoptGrouping(step: Step, { context, parts }: Grouping): void {
  manifestOf(step).context = ascending(context);
  replaceParts(
    step,
    parts.map(({ title, sections, depends_on }) => ({
      title,
      sections: ascending(sections),
      dependsOn: ascending(depends_on),
    })),
  );
}

function adoptDecomposition(step: Step, { parts }: Decomposition): void {
  step.history.sections = { sections: parts.map(({ title, brief }) => ({ title, text: brief })), replace: true };
  manifestOf(step).sectionLengths = parts.map(({ brief }) => brief.length);
  replaceParts(
    step,
    parts.map(({ title, depends_on }, index) => ({ title, sections: [index + 1], dependsOn: ascending(depends_on) })),
  );
}

const ascending = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

/** An approval in advance was of the parts as they were. */
function replaceParts(step: Step, outlines: PartOutline[]): void {
  const parts = outlines.map((outline, index) =>
    newPart({ ...outline, title: oneLine(outline.title, Infinity) }, index),
  );
  Object.assign(manifestOf(step), { parts, notice: null, approvers: [] });
}

function askAboutParts(step: Step): void {
  if (step.run.autonomy === "full") return setStage(step, "build");
  const { parts } = manifestOf(step);
  openCheckpoint(step, {
    type: "plan",
    subject: { kind: "parts" },
    question: `Build the brief in ${parts.length === 1 ? "this one part" : `these ${parts.length} parts`}?`,
    context: parts.map(({ number, title }) => `${number}. ${title}`).join("\n"),
    ...APPROVE_OR_SEND_BACK,
  });
}

export function onPartsAnswered(step: Step, { approved, text }: Reply): void {
  if (approved) setStage(step, "build");
  else askAgent(step, text);
}

/** An edit makes a new version, so the checkpoint closes, and its approvals with it. */
export function editParts(
  step: Step,
  by: Person,
  checkpointId: string,
  { grouping, decomposition }: PartsChange,
): void {
  const checkpoint = mustBeOpen(step, checkpointId);
  if (checkpoint.subject.kind !== "parts")
    throw new AppError("conflict", "Parts can be edited only at the checkpoint that asks about them.");

  const { origin, sectionLengths } = manifestOf(step);
  if (origin === "decomposed") {
    if (!decomposition) throw new AppError("invalid", "These parts are sub-briefs, so give a decomposition.");
    refuseIfAny(dependencyErrors(decomposition));
    adoptDecomposition(step, decomposition);
  } else {
    if (!grouping) throw new AppError("invalid", "These parts are made of the brief's sections, so give a grouping.");
    refuseIfAny(groupingErrors(sectionLengths, grouping));
    adoptGrouping(step, grouping);
  }
  closeCheckpoint(step, checkpoint, { summary: "Edited the parts", text: null, by: by.name });
  recordCommand(step, by, "Edit the parts");
  askAboutParts(step);
}

function refuseIfAny(errors: string[]): void {
  if (errors.length > 0) throw new AppError("invalid", errors.join(" "));
}
