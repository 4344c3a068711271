import { z } from "zod";

export const MAX_QUESTIONS = 5;
export const MAX_INTERVIEW_ROUNDS = 5;

export const questionSchema = z.object({
  text: z.string().min(1).max(1000),
  /** Why it matters. */
  why: z.string().max(1000).optional(),
  blocking: z.boolean(),
  options: z.array(z.string().min(1).max(500)).min(1).max(8),
  /** What follows from each option, in the same order. */
  consequences: z.array(z.string().max(500)).optional(),
  recommendation: z.string().min(1).max(1000),
});
export type Question = z.infer<typeof questionSchema>;

const statements = z.array(z.string().max(2000)).max(50);

/** A Johari window. `questions` are its blind quarter: what the person knows and we do not. */
export const gatherAnswerSchema = z.object({
  open: statements,
  hidden: statements,
  unknown: statements,
  questions: z.array(questionSchema).max(MAX_QUESTIONS),
});
export type GatherAnswer = z.infer<typeof gatherAnswerSchema>;
