import { z } from "zod";

const allowanceSchema = z.object({ used: z.number(), limit: z.number() });
export type Allowance = z.infer<typeof allowanceSchema>;

export const limitsViewSchema = z.object({
  sessions: allowanceSchema.extend({ queued: z.int().describe("Phases that wait for a session.") }),
  streams: allowanceSchema,
  storageBytes: allowanceSchema,
  largestProjects: z.array(
    z.object({ id: z.string(), name: z.string(), repositoryBytes: z.number(), logBytes: z.number() }),
  ),
  perSession: z.object({ memoryBytes: z.number(), processes: z.int(), diskBytes: z.number() }),
  requestsPerMinute: z.int().describe("For each person."),
  logRetentionDays: z.int(),
});
export type LimitsView = z.infer<typeof limitsViewSchema>;
