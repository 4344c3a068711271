import { openCheckpoint } from "../../checkpoints/open";
import type { Reply } from "../../checkpoints/read-answer";
import { attemptOf, taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import { endPhase } from "../../phases/lifecycle";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { bullets, listed, oneLine } from "../../text";
import { advance } from "./advance";
import { answerOf, boardOf, cardNamed, note, someOf } from "./board";
import { finishPipeline } from "./finish";
import { reopen, retry } from "./setbacks";
import type { ApplyQuestion, Board, Card, Merge } from "./state";

const HOW_TO_DECLINE =
  "Decline with a note to have the work done again as you say, or without one to go on without it. Whatever is applied still meets the gate.";

export function onMergedDiffs(step: Step, phase: Phase<"apply">, merge: Merge): void {
  const attempt = attemptOf(step, phase);
  if (phase.spec.diffs.length === 0) return finishPipeline(step, phase, attempt, merge.result);

  const clean = cleanCards(boardOf(attempt), merge);
  const conflicts = [...new Set(merge.diffs.flatMap((diff) => diff.conflicts))];
  if (conflicts.length > 0) endPhase(step, phase, "failed", `Conflicts in ${someOf(conflicts)}`);
  else endPhase(step, phase, "passed", `No conflict in the changes of ${namesOf(clean)}`);

  if (clean.length > 0 && step.run.pipeline.askBeforeApply) return ask(step, attempt, merge);
  apply(step, attempt, merge);
  goOn(step, attempt, merge);
}

/** The merge is made already, so what people read is exactly what is applied. */
function ask(step: Step, attempt: Attempt, merge: Merge): void {
  const board = boardOf(attempt);
  const cards = cleanCards(board, merge);
  board.proposed = merge;
  note(board, step.now, `Asked people before applying the changes of ${namesOf(cards)}.`);
  openCheckpoint(step, {
    type: "approval",
    subject: { kind: "apply", attemptId: attempt.id },
    question: `Apply the changes of ${namesOf(cards)} to ${taskOf(step, attempt).id}?`,
    context: [
      bullets(cards.map((card) => `${card.name}: ${oneLine(answerOf(card)?.summary ?? "", 400)}`)),
      HOW_TO_DECLINE,
    ].join("\n\n"),
    commits: { from: merge.before, to: merge.result.commit },
    options: ["Approve", "Decline"],
    recommendation: "Approve",
  });
}

export function onApplyAnswered(step: Step, { attemptId }: ApplyQuestion, { approved, text }: Reply): void {
  const attempt = step.attempts.find(({ id }) => id === attemptId);
  const merge = attempt?.board?.proposed;
  if (!attempt || !merge) throw new Error(`The attempt ${attemptId} has nothing to apply.`);
  boardOf(attempt).proposed = null;

  if (approved) apply(step, attempt, merge);
  else for (const card of cleanCards(boardOf(attempt), merge)) decline(step, attempt, card, text);
  goOn(step, attempt, merge);
}

function apply(step: Step, attempt: Attempt, merge: Merge): void {
  const board = boardOf(attempt);
  const cards = cleanCards(board, merge);
  if (cards.length === 0) return;
  board.commit = merge.result.commit;
  for (const card of cards) card.status = "applied";
  note(board, step.now, `Applied the changes of ${namesOf(cards)}.`);
}

function decline(step: Step, attempt: Attempt, card: Card, text: string | null): void {
  if (text)
    return reopen(step, attempt, card, { why: `People declined its diff, and said: ${text}`, keepsFiles: true });
  card.status = "declined";
  note(boardOf(attempt), step.now, `People declined the changes of ${card.name}, which are left out.`, {
    warning: true,
  });
}

/** A diff that conflicts is made again, on the snapshot that it did not fit. */
function goOn(step: Step, attempt: Attempt, { diffs }: Merge): void {
  for (const { name, conflicts } of diffs.filter((diff) => diff.conflicts.length > 0)) {
    const why = `Its diff conflicts with other work in ${someOf(conflicts)}, so none of it was applied.`;
    if (!retry(step, attempt, cardNamed(boardOf(attempt), name), { why, keepsFiles: false })) return;
  }
  advance(step, attempt);
}

function cleanCards(board: Board, { diffs }: Merge): Card[] {
  return diffs.filter(({ conflicts }) => conflicts.length === 0).map(({ name }) => cardNamed(board, name));
}

function namesOf(cards: Card[]): string {
  return listed(cards.map(({ name }) => name));
}
