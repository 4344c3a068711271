import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { Role } from "@/lib/contracts/pipelines";
import { secretsShortfall } from "../../gate/secrets";
import { attemptOf, taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import { endPhase } from "../../phases/lifecycle";
import { blockAttempt } from "../../recovery/blocked";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { interruptAttempt } from "../../tasks/attempts";
import { counted } from "../../text";
import { advance } from "./advance";
import { boardOf, cardNamed, cardsOf, lastTry, note, roleStatus, someOf } from "./board";
import { roleNamed } from "./definition/graph";
import { overlapsAmong } from "./overlaps";
import { keepBoard } from "./resume";
import { reopen, retry, type Setback } from "./setbacks";
import { pathsOutside } from "./shards/paths";
import type { Card, RoleResult } from "./state";

export function onRoleEnded(step: Step, phase: Phase<"role">, result: RoleResult): void {
  const attempt = attemptOf(step, phase);
  const card = cardNamed(boardOf(attempt), phase.spec.label);
  const role = roleNamed(step.run.pipeline.definition, card.role);
  const { answer, diff, leftOut, guidanceRead } = result;
  lastTry(card).left = { answer, diff, leftOut, guidanceRead };
  if (diff && phase.agent) attempt.vendor = phase.agent.vendor;
  const setback = setbackOf(role, card, result);

  if (guidanceRead < taskOf(step, attempt).guidance.length) {
    const why = "It ended before the task's new guidance reached it.";
    endPhase(step, phase, "passed", why);
    reopen(step, attempt, card, { why, keepsFiles: true });
  } else if (answer?.status === "blocked") {
    endPhase(step, phase, "failed", `Blocked: ${answer.summary}`);
    return block(step, attempt, card, answer);
  } else if (setback) {
    endPhase(step, phase, "failed", setback.why);
    retry(step, attempt, card, setback);
  } else {
    endPhase(step, phase, "passed", answer?.summary ?? "");
    accept(step, attempt, card, result);
    if (roleStatus(boardOf(attempt), role.id) === "held") compareDiffs(step, attempt, role);
  }
  if (attempt.status === "open") advance(step, attempt);
}

function setbackOf(role: Role, card: Card, { failure, secrets, diff }: RoleResult): Setback | null {
  const leak = secretsShortfall(secrets);
  if (leak) return { why: `Its diff was refused. ${leak.findings.join(" ")}`, keepsFiles: false, secrets };
  if (failure !== null) return { why: failure, keepsFiles: true };

  const outside = role.enforce_paths ? pathsOutside(card.paths, diff?.paths ?? []) : [];
  return outside.length > 0
    ? {
        why: `Its diff was refused, because it changes ${someOf(outside)} outside its allowed paths.`,
        keepsFiles: false,
      }
    : null;
}

function block(step: Step, attempt: Attempt, card: Card, answer: ExecutorAnswer): void {
  card.status = "failed";
  lastTry(card).setback = { why: `It was blocked: ${answer.summary}`, keepsFiles: true };
  note(boardOf(attempt), step.now, `${card.name} is blocked: ${answer.summary}`, { warning: true });
  interruptAttempt(step, attempt, `${card.name} is blocked, which ends the attempt`);
  blockAttempt(step, attempt, answer);
  keepBoard(taskOf(step, attempt), attempt);
}

function accept(step: Step, attempt: Attempt, card: Card, { answer, diff }: RoleResult): void {
  const board = boardOf(attempt);
  card.status = diff ? "held" : "done";
  const changed = diff ? ` with a diff of ${counted(diff.paths.length, "file")}` : "";
  note(board, step.now, `${card.name} ended${changed}${answer?.critical ? ", and reports a critical issue" : ""}.`);

  const outside = pathsOutside(card.paths, diff?.paths ?? []);
  if (outside.length > 0)
    note(board, step.now, `${card.name} changed ${someOf(outside)} outside its allowed paths.`, { warning: true });
}

function compareDiffs(step: Step, attempt: Attempt, role: Role): void {
  if (role.overlaps === "allow") return;
  const board = boardOf(attempt);
  for (const { card, owner, paths } of overlapsAmong(cardsOf(board, role.id))) {
    if (role.overlaps === "warn") {
      note(board, step.now, `${owner.name} and ${card.name} both changed ${someOf(paths)}.`, { warning: true });
    } else if (card.status === "held") {
      const why = `Its diff was refused, because ${owner.name} also changed ${someOf(paths)}, and overlaps are forbidden.`;
      if (!retry(step, attempt, card, { why, keepsFiles: false })) return;
    }
  }
}
