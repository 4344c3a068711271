import { z } from "zod";
import { criteriaAnswerSchema, MAX_CRITERIA, proposedCriterionSchema, shortIdSchema } from "./criteria";

export const plannedTaskSchema = z.object({
  id: shortIdSchema,
  title: z.string().min(1).max(200),
  description: z.string().min(1).max(20_000),
  complexity: z.enum(["simple", "complex"]),
  depends_on: z.array(z.string()),
  expected_files: z.array(z.string()),
  criteria: z.array(z.string()),
  changes_tests: z.array(z.string()).optional(),
  /** The numbers of the review comments that it deals with. */
  addresses: z.array(z.number()).optional(),
});
export type PlannedTask = z.infer<typeof plannedTaskSchema>;

export const plannedMilestoneSchema = z.object({
  id: shortIdSchema,
  title: z.string().min(1).max(200),
  tasks: z.array(plannedTaskSchema).max(500),
});
export type PlannedMilestone = z.infer<typeof plannedMilestoneSchema>;

/** Criteria and files to add, or to replace by id and path. None of a run's own can be removed. */
export const criteriaChangesSchema = criteriaAnswerSchema.extend({
  criteria: z.array(proposedCriterionSchema).max(MAX_CRITERIA),
  /** Criteria of earlier parts that this part's brief contradicts. */
  retires: z
    .array(z.object({ id: z.string(), why: z.string().min(1).max(1000) }))
    .max(100)
    .optional(),
});
export type CriteriaChanges = z.infer<typeof criteriaChangesSchema>;

export const plannerAnswerSchema = z.object({
  milestones: z.array(plannedMilestoneSchema).min(1).max(50),
  criteria_changes: criteriaChangesSchema.optional(),
});
export type PlannerAnswer = z.infer<typeof plannerAnswerSchema>;
