import { z } from "zod";

export const testerAnswerSchema = z.object({ findings: z.array(z.string()), summary: z.string() });
export type TesterAnswer = z.infer<typeof testerAnswerSchema>;
