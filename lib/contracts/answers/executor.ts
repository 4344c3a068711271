import { z } from "zod";

export const executorAnswerSchema = z.object({
  status: z.enum(["done", "blocked"]),
  summary: z.string(),
  blocker: z.enum(["environment", "wrong_check", "question"]).optional(),
  changed_tests: z.array(z.object({ path: z.string(), why: z.string() })).optional(),
});
export type ExecutorAnswer = z.infer<typeof executorAnswerSchema>;
