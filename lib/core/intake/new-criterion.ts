import type { ProposedCriterion } from "@/lib/contracts/answers/criteria";
import type { Criterion } from "../state";

export function newCriterion(
  { id, kind, text, command: given, target }: ProposedCriterion,
  position: number,
): Criterion {
  const command = given?.trim() || null;
  const unproven = {
    verdict: "pending",
    commit: null,
    before: null,
    ratcheted: false,
    confirmedBy: null,
    assessment: null,
  } as const;
  return {
    id,
    position,
    kind,
    text,
    command,
    decidedBy: command ? "command" : "person",
    target: target ?? null,
    ...unproven,
  };
}
