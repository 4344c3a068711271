import { z } from "zod";
import { pageQuerySchema } from "./paging";

export const runsQuerySchema = pageQuerySchema.extend({
  state: z
    .enum(["open", "ended"])
    .optional()
    .describe("`open`: unfinished, or waiting at a checkpoint. `ended`: the others, the last to end first."),
});
export type RunsQuery = z.infer<typeof runsQuerySchema>;

export const learningsQuerySchema = pageQuerySchema.extend({
  search: z.string().trim().max(500).optional().describe("Only those that match, the best first."),
});
export type LearningsQuery = z.infer<typeof learningsQuerySchema>;
