import type { Pipeline } from "@/lib/contracts/pipelines";
import { taskOf } from "../../lookup";
import type { Phase } from "../../phase";
import { endPhase } from "../../phases/lifecycle";
import type { Attempt } from "../../state";
import type { Step } from "../../step";
import { counted } from "../../text";
import { offerCandidate } from "../solo/executed";
import { continueWork } from "../solo/sessions";
import { answerOf, boardOf, lastTry, note } from "./board";
import { ancestorsOf, roleNamed } from "./definition/graph";
import type { Board, Merge } from "./state";

/** Every role is through and every diff is dealt with: the result meets the gate like any other candidate. */
export function finishPipeline(step: Step, phase: Phase<"apply">, attempt: Attempt, result: Merge["result"]): void {
  const board = boardOf(attempt);
  const pipeline = step.run.pipeline.definition;
  const writers = board.cards.filter(({ role }) => roleNamed(pipeline, role).changes_files);
  const taken = writers.filter(({ status }) => status !== "declined");
  const left = taken.flatMap((card) => lastTry(card).left ?? []);

  attempt.candidate = { ...result, leftOut: [...new Set(left.flatMap(({ leftOut }) => leftOut))] };
  const accounts = taken.map((card) => `${card.name}: ${answerOf(card)?.summary}`);
  attempt.summary = [...accounts, ...unmendedIssues(pipeline, board)].join("\n") || "No role's change was applied.";
  attempt.changedTests.push(...left.flatMap(({ answer }) => answer?.changed_tests ?? []));
  note(board, step.now, `The pipeline ended with changes to ${counted(result.files.length, "file")}.`);

  const { guidance } = taskOf(step, attempt);
  if (left.every(({ guidanceRead }) => guidanceRead === guidance.length))
    return offerCandidate(step, attempt, (state, summary) => endPhase(step, phase, state, summary));

  const why = "Some of the work was done before the task's new guidance, so one executor goes on from it";
  note(board, step.now, `${why}.`);
  endPhase(step, phase, "passed", why);
  continueWork(step, attempt, { from: result.commit, why: "guidance", conflicts: [] });
}

/** Critical issues after which no role changed a file. The gate's reviewer reads them with the summary. */
function unmendedIssues(pipeline: Pipeline, { cards }: Board): string[] {
  const applied = cards.filter(({ status }) => status === "applied").map(({ role }) => roleNamed(pipeline, role));
  return cards.flatMap((card) => {
    const issues = answerOf(card)?.critical;
    const followed = applied.some((role) => ancestorsOf(pipeline, role).has(card.role));
    return issues && !followed
      ? `${card.name} reported as critical, and no later role changed anything:\n${issues}`
      : [];
  });
}
