import type { Pipeline, Role } from "@/lib/contracts/pipelines";
import { CLI_NAMES } from "@/lib/contracts/words";
import { isKind, taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import type { Duty, Handover } from "../../phases/agent";
import { startPhase, stopPhase } from "../../phases/lifecycle";
import type { Attempt, Task } from "../../state";
import type { Step } from "../../step";
import { ladderTier } from "../../tasks/tiers";
import { counted } from "../../text";
import { answerOf, boardOf, cardsOf, describeShard, diffOf, note, roleStatus } from "./board";
import { ancestorsOf, roleNamed } from "./definition/graph";
import { takeBoard } from "./resume";
import { shardsOf } from "./shards/shard";
import type { Board, Card } from "./state";

/** The pipeline workflow: a graph of roles turns the task into a candidate. */
export function beginPipeline(step: Step, task: Task, attempt: Attempt): void {
  attempt.board = takeBoard(task, attempt, step.now);
  advance(step, attempt);
}

/** Roles at work are interrupted, and go on with the guidance. Later ones find it in their prompts. */
export function guidePipeline(step: Step, attempt: Attempt): void {
  note(boardOf(attempt), step.now, "The task has new guidance.");
  for (const phase of step.phases) if (phase.attemptId === attempt.id && isKind(phase, "role")) stopPhase(step, phase);
}

export function noteHandover(step: Step, attempt: Attempt, phase: Phase, { to, why }: Handover): void {
  if (isKind(phase, "role"))
    note(boardOf(attempt), step.now, `${why} ${CLI_NAMES[to]} goes on as ${phase.spec.label}.`, { warning: true });
}

/** Looks only at the board, and starts whatever has become possible. */
export function advance(step: Step, attempt: Attempt): void {
  const board = boardOf(attempt);
  const pipeline = step.run.pipeline.definition;
  // Nothing begins during an apply, so that every role gets the freshest snapshot.
  if (board.proposed || step.phases.some(({ attemptId, kind }) => attemptId === attempt.id && kind === "apply")) return;

  const nextReady = () =>
    pipeline.roles.find((role) => roleStatus(board, role.id) === "waiting" && isReady(pipeline, board, role));
  for (let role = nextReady(); role; role = nextReady()) post(step, attempt, role);

  const allThrough = pipeline.roles.every(({ id }) => isThrough(pipeline, board, id));
  const due = allThrough || pipeline.apply === "role" ? cardsToApply(pipeline, board) : [];
  if (allThrough || due.length > 0) return startApply(step, attempt, due);

  for (const card of board.cards.filter(({ status }) => status === "open")) {
    const role = roleNamed(pipeline, card.role);
    if (isReady(pipeline, board, role)) claim(step, attempt, role, card);
  }
}

/** Whether the roles that depend on it may begin. */
function isThrough({ apply }: Pipeline, board: Board, role: string): boolean {
  const status = roleStatus(board, role);
  return status === "done" || status === "skipped" || (status === "held" && apply === "end");
}

function isReady(pipeline: Pipeline, board: Board, role: Role): boolean {
  return [...ancestorsOf(pipeline, role)].every((id) => isThrough(pipeline, board, id));
}

function cardsToApply({ apply }: Pipeline, board: Board): Card[] {
  const held = board.cards.filter(({ status, role }) => status === "held" && roleStatus(board, role) === "held");
  return apply === "end" ? held : held.filter(({ role }) => role === held[0]?.role);
}

function post(step: Step, attempt: Attempt, role: Role): void {
  const board = boardOf(attempt);
  const judge = role.only_if_critical;
  if (judge && !cardsOf(board, judge).some((card) => answerOf(card)?.critical)) {
    board.skipped.push(role.id);
    return note(board, step.now, `Skipped ${role.id}, because ${judge} reported nothing critical.`);
  }

  const shards = shardsOf(taskOf(step, attempt), role);
  for (const [index, shard] of shards.entries()) {
    const name = shards.length > 1 ? `${role.id} ${index + 1}` : role.id;
    board.cards.push({ ...shard, role: role.id, name, status: "open", retries: 0, tries: [] });
  }
  if (role.instances === 1) return;
  const fewer = shards.length < role.instances ? `: the task has no more ${role.shard} to divide` : "";
  note(board, step.now, `Posted ${counted(shards.length, "shard")} for ${role.id}${fewer}.`);
}

function claim(step: Step, attempt: Attempt, role: Role, card: Card): void {
  const board = boardOf(attempt);
  const last = card.tries.at(-1);
  const kept = last?.setback?.keepsFiles ? diffOf(card) : null;
  const task = taskOf(step, attempt);
  const escalated = task.failures.length > 1 ? ladderTier(task) : null;

  startPhase(
    step,
    "role",
    { label: card.name, changesFiles: role.changes_files },
    {
      attempt,
      agent: {
        role: "pipeline",
        tier: escalated ?? role.tier ?? attempt.tier,
        vendor: role.vendor,
        duty: dutyIn(step.run.pipeline.definition, role),
      },
      snapshot: kept && { commit: kept.to, conversation: null },
    },
  );
  card.status = "claimed";
  card.tries.push({ phaseId: step.phases.at(-1)!.id, from: kept?.from ?? board.commit, left: null, setback: null });
  note(board, step.now, `${card.name} claimed ${describeShard(card)}${last ? " again" : ""}.`);
}

/** A role that reads what others wrote is a judge, and so is kept from their vendor. */
function dutyIn(pipeline: Pipeline, role: Role): Duty {
  if (role.changes_files) return "writes";
  const readsChanges = [...ancestorsOf(pipeline, role)].some((id) => roleNamed(pipeline, id).changes_files);
  return readsChanges || pipeline.roles.some(({ only_if_critical: judge }) => judge === role.id) ? "judges" : "advises";
}

function startApply(step: Step, attempt: Attempt, cards: Card[]): void {
  const diffs = cards.flatMap((card) => {
    const diff = diffOf(card);
    return diff ? { name: card.name, from: diff.from, to: diff.to } : [];
  });
  const label = cards.length > 0 ? [...new Set(cards.map(({ role }) => role))].join(", ") : "the candidate";
  startPhase(step, "apply", { label, onto: boardOf(attempt).commit, diffs }, { attempt });
}
