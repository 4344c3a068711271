import type { Step } from "../step";

const ANSWERS_KEPT = 30;

/** Every later role is told. */
export function rememberAnswer({ run: { agenda } }: Step, question: string, answer: string): void {
  agenda.answers = [...agenda.answers, { question, answer }].slice(-ANSWERS_KEPT);
}
