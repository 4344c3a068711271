import { z } from "zod";
import { complexitySchema } from "../words";

export const triageAnswerSchema = z.object({ complexity: complexitySchema, reasoning: z.string() });
export type TriageAnswer = z.infer<typeof triageAnswerSchema>;
