import type { Budget, CheckpointAnswer } from "@/lib/contracts/runs";
import type { Checkpoint } from "../state";
import { formOf } from "./form";

/** An answer in the checkpoint's own terms. */
export interface Reply {
  approved: boolean;
  /** Null where a text alone, or a refusal, answers the lead. */
  option: string | null;
  text: string | null;
  budget?: Budget;
  answers?: (string | null)[];
}

/** A string says why the answer does not fit the checkpoint. */
export function readAnswer(checkpoint: Checkpoint, answer: CheckpointAnswer): Reply | string {
  const { options, recommendation, subject, type } = checkpoint;
  const { decision, budget } = answer;
  const choices = options.map((option) => `"${option}"`).join(", ");
  if (answer.option !== undefined && !options.includes(answer.option)) return `The options here are ${choices}.`;

  const typedOption = options.find((option) => option.toLowerCase() === answer.text?.toLowerCase());
  const chosen = answer.option ?? typedOption;
  const text = answer.text && !typedOption ? answer.text : null;

  if (formOf(subject) === "approval") {
    if (decision === "answer") return "Approve this checkpoint, or reject it.";
    if (decision === "reject" && !text && type !== "approval") return "Say what should change.";
    return { approved: decision === "approve", option: null, text };
  }

  if (subject.kind === "interview" && answer.answers)
    return { approved: true, option: null, text, answers: answer.answers };
  if (decision === "answer" && !chosen && !text) return `Give a text, or one of ${choices}.`;
  if (subject.kind === "lead" || subject.kind === "interview") {
    if (subject.kind === "interview" && decision === "reject" && !text) return "Say what is wrong with the questions.";
    return {
      approved: decision !== "reject",
      option: chosen ?? (decision === "approve" ? recommendation : null),
      text,
    };
  }
  if (subject.kind === "weak_criteria" && !chosen) return { approved: decision === "approve", option: null, text };
  if (decision === "reject")
    return `There is nothing to reject here. Answer with one of ${choices}, or cancel the run.`;
  // A text alone might be a no, and neither of these can be taken back.
  if ((subject.kind === "stop" || subject.kind === "run_budget") && decision === "answer" && !chosen && !budget)
    return `Answer with one of ${choices}.`;
  return { approved: true, option: chosen ?? recommendation, text, budget };
}
