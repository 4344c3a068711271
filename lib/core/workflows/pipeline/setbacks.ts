import type { SecretFinding } from "@/lib/contracts/intake";
import { failAttempt } from "../../recovery/ladder";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { interruptAttempt } from "../../tasks/attempts";
import { oneLine, shorten } from "../../text";
import { boardOf, lastTry, note } from "./board";
import { roleNamed } from "./definition/graph";
import type { Card, Try } from "./state";

const MAX_REASON_LENGTH = 10_000;

export type Setback = NonNullable<Try["setback"]> & { secrets?: SecretFinding[] };

/** Puts the card back on the board. That is nobody's failure, so it costs no retry. */
export function reopen(step: Step, attempt: Attempt, card: Card, { why, keepsFiles }: Setback): void {
  card.status = "open";
  lastTry(card).setback = { why: shorten(why, MAX_REASON_LENGTH), keepsFiles };
  note(boardOf(attempt), step.now, `${card.name}: ${why}`, { warning: true });
}

/** Spends one of the card's retries. With none left the attempt fails, and this returns false. */
export function retry(step: Step, attempt: Attempt, card: Card, setback: Setback): boolean {
  reopen(step, attempt, card, setback);
  if (card.retries < roleNamed(step.run.pipeline.definition, card.role).retries) {
    card.retries += 1;
    return true;
  }

  card.status = "failed";
  note(boardOf(attempt), step.now, `${card.name} has no retry left, so the attempt fails.`, { warning: true });
  interruptAttempt(step, attempt, `${card.name} failed, which ends the attempt`);
  failAttempt(step, attempt, {
    source: "executor",
    summary: `The pipeline failed at ${card.name}: ${oneLine(setback.why, 200).replace(/\.$/, "")}`,
    findings: [`${card.name}: ${setback.why}`],
    secrets: setback.secrets,
  });
  return false;
}
