import type { Question } from "@/lib/contracts/answers/gather";
import type { CheckpointAnswer } from "@/lib/contracts/runs";

/** A null `option` is "Something else". `ownWords` outlive a change of mind. */
export interface Choice {
  option: string | null;
  ownWords: string;
}

/** By the question's place. */
export type Choices = Partial<Record<number, Choice>>;

export function answerOf(choice: Choice | undefined): string | null {
  return choice ? (choice.option ?? (choice.ownWords.trim() || null)) : null;
}

/** A recommendation that is none of the options can still be chosen. */
export function optionsOf({ options, recommendation }: Question): string[] {
  return [...new Set([...options, recommendation])];
}

/** Null while a blocking question is unanswered, or "Something else" is chosen and not said. */
export function interviewAnswer(questions: Question[], choices: Choices, text = ""): CheckpointAnswer | null {
  const answers = questions.map((_, index) => answerOf(choices[index]));
  const missing = questions.some(({ blocking }, index) => answers[index] === null && (blocking || choices[index]));
  return missing ? null : { decision: "answer", answers, text: text.trim() || undefined };
}
