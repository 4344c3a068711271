// What a run's pipeline did: a task board for each attempt, and what each try of a role left.
import { z } from "zod";
import { pipelineSchema } from "./pipelines";
import { changesViewSchema } from "./run-records";
import { attemptStatusSchema } from "./words";

/** `held`: its instances have ended, and a diff is not applied yet. */
export const roleStatusSchema = z.enum(["waiting", "working", "held", "done", "skipped", "failed"]);
export type RoleStatus = z.infer<typeof roleStatusSchema>;

/** `held`: its diff waits to be applied. `done`: it ended without a diff. */
export const cardStatusSchema = z.enum(["open", "claimed", "held", "done", "applied", "declined", "failed"]);
export type CardStatus = z.infer<typeof cardStatusSchema>;

const tryViewSchema = z.object({
  phaseId: z.string(),
  /** The agent's own account. Null until it has given one. */
  summary: z.string().nullable(),
  critical: z.boolean(),
  /** How many paths its diff touches. */
  changed: z.number(),
  /** Why its work was not taken as it was. */
  setback: z.string().nullable(),
});

/** One shard of one role. */
export const cardViewSchema = z.object({
  role: z.string(),
  /** The instance that claims it, such as "implementer 2". */
  name: z.string(),
  status: cardStatusSchema,
  /** The titles of its sections, or its allowed paths. With neither, it is the whole task. */
  sections: z.array(z.string()),
  paths: z.array(z.string()),
  tries: z.array(tryViewSchema),
});
export type CardView = z.infer<typeof cardViewSchema>;

export const boardViewSchema = z.object({
  attemptId: z.string(),
  task: z.object({ id: z.string(), title: z.string() }),
  attempt: z.number(),
  status: attemptStatusSchema,
  /** Markdown. */
  summary: z.string(),
  roles: z.array(z.object({ id: z.string(), status: roleStatusSchema })),
  cards: z.array(cardViewSchema),
  log: z.array(z.object({ at: z.iso.datetime(), text: z.string(), warning: z.boolean() })),
});
export type BoardView = z.infer<typeof boardViewSchema>;

export const boardsViewSchema = z.object({
  pipeline: pipelineSchema,
  askBeforeApply: z.boolean(),
  /** Oldest first. */
  boards: z.array(boardViewSchema),
});
export type BoardsView = z.infer<typeof boardsViewSchema>;

export const tryDetailSchema = z.object({
  /** One for each launch: the first is whole, and later ones may only continue its conversation. */
  prompts: z.array(z.string()),
  /** Markdown. Null until it has answered. */
  output: z.string().nullable(),
  changes: changesViewSchema.nullable(),
});
export type TryDetail = z.infer<typeof tryDetailSchema>;
