import { type GatherAnswer, MAX_INTERVIEW_ROUNDS } from "@/lib/contracts/answers/gather";
import type { Interview } from "@/lib/contracts/intake";
import { openCheckpoint } from "../checkpoints/open";
import type { Reply } from "../checkpoints/read-answer";
import type { Phase } from "../phase";
import { endPhase, startPhase } from "../phases/lifecycle";
import type { Person } from "../state";
import { setStage, type Step } from "../step";
import { bullets, counted } from "../text";
import { startCriteria } from "./red-first";

const ACCEPT_ALL = "Accept all recommendations";

export function startGather(step: Step, round: number): void {
  setStage(step, "interview");
  startPhase(step, "gather", { round }, { agent: { role: "gather", tier: "standard" } });
}

export function onGathered(step: Step, phase: Phase<"gather">, answer: GatherAnswer): void {
  const answered = step.run.interview?.answered ?? [];
  const settled = new Set(answered.map(({ question }) => wordsOf(question)));
  const questions = answer.questions.filter(({ text }) => !settled.has(wordsOf(text)));
  const interview = { ...answer, questions, answered, round: phase.spec.round };
  step.run.interview = interview;

  const asks = step.run.autonomy !== "full" && questions.some(({ blocking }) => blocking);
  endPhase(
    step,
    phase,
    "passed",
    asks ? `Has ${counted(questions.length, "question")}` : "Nothing is left that people must answer",
  );
  if (asks) return ask(step, interview);
  takeAnswers(interview, [], null);
  startCriteria(step, null);
}

/** The same question may come back, from another round or another part, with other capitals or punctuation. */
function wordsOf(question: string): string {
  return question
    .toLowerCase()
    .replace(/[\s?？!.,:;"'“”‘’`]+/g, " ")
    .trim();
}

function ask(step: Step, { questions }: Interview): void {
  const [only] = questions.length === 1 ? questions : [];
  const list = bullets(questions.map(({ text, recommendation }) => `${text} Recommended: ${recommendation}`));
  openCheckpoint(step, {
    type: "clarification",
    subject: { kind: "interview" },
    question: only?.text ?? `${counted(questions.length, "question")} about the brief`,
    context: only ? (only.why ?? null) : list,
    options: only?.options ?? [ACCEPT_ALL],
    recommendation: only?.recommendation ?? ACCEPT_ALL,
  });
}

/** A question without an answer gets its recommendation. */
function takeAnswers(interview: Interview, answers: (string | null)[], by: Person | null): void {
  for (const [index, { text, recommendation }] of interview.questions.entries()) {
    const given = answers[index];
    interview.answered.push({ question: text, answer: given ?? recommendation, by: given ? (by?.name ?? null) : null });
  }
  interview.questions = [];
}

export function onInterviewAnswered(step: Step, { option, text, answers }: Reply, by: Person): void {
  const { interview } = step.run;
  if (!interview) throw new Error(`The run ${step.run.id} has no interview.`);
  const recommended = interview.questions.map(({ recommendation }) => recommendation);
  // One text in place of separate answers speaks to every question, and no recommendation may contradict it.
  const inOneText = !answers && !option;
  const given = answers ?? (option === ACCEPT_ALL ? recommended : recommended.map(() => option ?? text));

  takeAnswers(interview, given, by);
  if (text && !inOneText) interview.answered.push({ question: "Is there anything else?", answer: text, by: by.name });
  const asForeseen =
    !text && recommended.every((recommendation, index) => (given[index] ?? recommendation) === recommendation);
  if (asForeseen || interview.round >= MAX_INTERVIEW_ROUNDS) startCriteria(step, null);
  else startGather(step, interview.round + 1);
}
