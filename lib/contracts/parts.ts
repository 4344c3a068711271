// A parent run and its children, as they are seen from outside.
import { z } from "zod";
import { decompositionSchema, groupingSchema } from "./answers/parts";
import { splitModeSchema } from "./briefs";
import { runStatusSchema } from "./words";

export const partStatusSchema = z.enum([
  "pending",
  "active", // its run has the turn
  "stuck", // its run has given the turn up, and waits for people
  "queued", // its run is no longer stuck, and waits for the turn
  "finished", // its run has ended, and its work is not on the parent's branch yet
  "verified",
  "unverified",
  "stopped", // its run was cancelled, or its work does not fit that of the others
  "left_out",
]);
export type PartStatus = z.infer<typeof partStatusSchema>;

export const partViewSchema = z.object({
  /** Counted from 1. */
  number: z.number(),
  title: z.string(),
  sections: z.array(z.number()),
  dependsOn: z.array(z.number()),
  status: partStatusSchema,
  /** The stuck or stopped parts that keep it from starting. */
  heldBackBy: z.array(z.number()),
  runId: z.string().nullable(),
  /** How its run stands, while that has not ended. */
  progress: z.object({ status: runStatusSchema, sentence: z.string() }).nullable(),
  /** What it delivered, or why it stopped. */
  summary: z.string().nullable(),
  /** The parent's head once it held this part. */
  commit: z.string().nullable(),
  usage: z.object({ tokens: z.number(), usd: z.number() }),
});
export type PartView = z.infer<typeof partViewSchema>;

export const manifestViewSchema = z.object({
  /** `split`: cut at its headings. `grouped`: its sections go to an agent. `decomposed`: an agent writes sub-briefs. */
  origin: z.enum(["split", "grouped", "decomposed"]),
  /** Why an agent's answer was not used. */
  notice: z.string().nullable(),
  parts: z.array(partViewSchema),
  /** The sections that every part is given as context. */
  context: z.array(z.number()),
  /** Those who have approved every part's criteria and plan in advance. */
  approvers: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type ManifestView = z.infer<typeof manifestViewSchema>;

export const parentViewSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** This run's part, and how many there are. */
  part: z.number(),
  parts: z.number(),
  /** How many criteria of earlier parts its verification runs. */
  inherited: z.number(),
  /** Of the parent and all its children: this is what counts against the budget. */
  usage: z.object({ tokens: z.number(), usd: z.number(), estimated: z.boolean() }),
});
export type ParentView = z.infer<typeof parentViewSchema>;

export const familyViewSchema = z.object({
  splitMode: splitModeSchema,
  /** Only on a parent. */
  manifest: manifestViewSchema.nullable(),
  /** Only on a child. */
  parent: parentViewSchema.nullable(),
});
export type FamilyView = z.infer<typeof familyViewSchema>;

export const sectionViewSchema = z.object({
  number: z.number(),
  title: z.string(),
  /** All of a sub-brief, and the beginning of a longer section. */
  text: z.string(),
  length: z.number(),
});
export type SectionView = z.infer<typeof sectionViewSchema>;

export const partsChangeSchema = z
  .object({ grouping: groupingSchema.optional(), decomposition: decompositionSchema.optional() })
  .refine(({ grouping, decomposition }) => !grouping !== !decomposition, "Give a grouping or a decomposition.");
export type PartsChange = z.infer<typeof partsChangeSchema>;

export const advanceApprovalSchema = z.object({ approved: z.boolean() });
export type AdvanceApproval = z.infer<typeof advanceApprovalSchema>;

/** A parent's proof shows how earlier criteria did in this many of the latest parts. */
export const RECENT_PARTS = 8;
