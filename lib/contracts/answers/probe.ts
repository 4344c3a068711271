import { z } from "zod";

export const probeAnswerSchema = z.object({ ran: z.boolean() });
