import { z } from "zod";
import { verdictSchema } from "../words";

export const verifierAnswerSchema = z.object({
  results: z.array(z.object({ id: z.string(), verdict: verdictSchema, finding: z.string() })),
});
export type VerifierAnswer = z.infer<typeof verifierAnswerSchema>;
