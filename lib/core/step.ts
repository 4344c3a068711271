import type { CriteriaFile } from "@/lib/contracts/answers/criteria";
import type { PlannedMilestone } from "@/lib/contracts/answers/planner";
import type { EngineEvent } from "@/lib/contracts/events";
import type { Decider, PhaseKind, Stage, Trigger } from "@/lib/contracts/words";
import type { TimerName } from "./input";
import type { Section } from "./parts/family";
import type { LetterOrder } from "./parts/letter";
import type { CheckResult, Phase } from "./phase";
import type { Attempt, Checkpoint, Message, Person, RunState, Task } from "./state";

/** What the engine does about a decision, beyond storing it. */
export type Order =
  | { type: "phase.start"; phaseId: string; kind: PhaseKind }
  | { type: "phase.stop" | "phase.freeze" | "phase.thaw"; phaseId: string }
  | LetterOrder
  | { type: "timer.set"; name: TimerName; at: number }
  | { type: "branch.move" };

export interface Decision {
  by: Decider;
  who: string | null;
  /** The id of the person that `who` names. */
  whoId?: string;
  trigger: Trigger | null;
  summary: string;
  reason: string;
  refusal: string | null;
}

export interface Learning {
  kind: "worked" | "gave_up";
  text: string;
}

/** What leaves the state with this decision, or was never in it. It is stored, and no later decision reads it. */
export interface History {
  tasks: Task[];
  attempts: Attempt[];
  phases: Phase[];
  checkpoints: Checkpoint[];
  messages: Message[];
  decisions: (Decision & { id: string })[];
  evidence: (CheckResult & { id: string; phaseId: string; during: PhaseKind; taskId: string | null })[];
  plans: { version: number; reason: string; milestones: PlannedMilestone[] }[];
  learnings: Learning[];
  /** What was done about review comments. */
  resolutions: { comment: number; note: string; taskKeys: string[] }[];
  /** A parent's texts. Without `replace`, they follow those that it has. */
  sections: { sections: Section[]; replace: boolean } | null;
  /** With `replace`, the files that are not named are removed. */
  criteriaFiles: { files: CriteriaFile[]; replace: boolean } | null;
}

/** One decision in the making. Rules change it in place; it is a copy, so the state that came in stays as it was. */
export interface Step extends RunState {
  readonly now: number;
  events: EngineEvent[];
  orders: Order[];
  history: History;
  /** The decision behind the phases that start from here on. */
  cause: string | null;
}

export function beginStep(state: RunState, now: number): Step {
  const history: History = {
    tasks: [],
    attempts: [],
    phases: [],
    checkpoints: [],
    messages: [],
    decisions: [],
    evidence: [],
    plans: [],
    learnings: [],
    resolutions: [],
    criteriaFiles: null,
    sections: null,
  };
  return { ...state, now, events: [], orders: [], history, cause: null };
}

export function nextId({ run }: Step): string {
  run.counts.serial += 1;
  return `${run.id}-${run.counts.serial}`;
}

/** Moves `item` from the state to the history. */
export function retire<Item>(item: Item, from: Item[], to: Item[]): void {
  const index = from.indexOf(item);
  if (index < 0) throw new Error("Only what is in the state can be retired.");
  from.splice(index, 1);
  to.push(item);
}

export function setStage(step: Step, stage: Stage): void {
  if (step.run.stage === stage) return;
  step.run.stage = stage;
  step.events.push({ type: "run.stage", stage });
}

export function recordDecision(step: Step, decision: Decision): void {
  const id = nextId(step);
  step.history.decisions.push({ id, ...decision });
  const { by, summary, reason, refusal } = decision;
  step.events.push({
    type: "decision",
    by,
    summary: refusal ? `Refused: ${summary}` : summary,
    reason: refusal ?? reason,
  });
  if (!refusal) step.cause = id;
}

export function recordCommand(step: Step, by: Person, summary: string, reason = ""): void {
  recordDecision(step, { by: "person", who: by.name, whoId: by.id, trigger: null, summary, reason, refusal: null });
}

export function recordEvidence(step: Step, phase: Phase, checks: CheckResult[]): void {
  for (const check of checks) {
    step.history.evidence.push({
      ...check,
      id: nextId(step),
      phaseId: phase.id,
      during: phase.kind,
      taskId: phase.taskId,
    });
  }
}
