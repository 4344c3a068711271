import { z } from "zod";
import { nameSchema } from "./accounts";
import { environmentSettingsSchema } from "./environment";
import { importTokenSchema, importUrlSchema } from "./upstream";
import { checkKindSchema, tierSchema } from "./words";

export const MAX_PROJECT_CHECKS = 20;
export const MAX_APPROVALS = 10;

export const projectCheckSchema = z.object({
  kind: checkKindSchema,
  command: z.string().trim().min(1).max(4000),
  /** Where it runs, relative to the repository's root, which is the default. */
  directory: z
    .string()
    .max(500)
    .regex(/^(?!\/)(?!(.*\/)?\.\.(\/|$))/, "Give a folder inside the repository.")
    .optional(),
});
export type ProjectCheck = z.infer<typeof projectCheckSchema>;

export const newProjectSchema = z.object({
  name: nameSchema,
  importUrl: importUrlSchema.optional(),
  importToken: importTokenSchema.optional(),
});
export type NewProject = z.infer<typeof newProjectSchema>;

export const askLeadSchema = z.enum(["when_needed", "always"]);
export type AskLead = z.infer<typeof askLeadSchema>;

/** Who must approve criteria, plans, milestones, changes to tests, and the merge of a finished run. */
export const approvalPolicySchema = z.object({
  required: z.number().int().min(1).max(MAX_APPROVALS),
  /** Any member, admins and owners only, or the people with these ids. Viewers never count. */
  from: z.union([z.enum(["members", "admins"]), z.array(z.string()).min(1, "Choose at least one person.").max(100)]),
  starterCounts: z.boolean(),
});
export type ApprovalPolicy = z.infer<typeof approvalPolicySchema>;

export const DEFAULT_APPROVAL_POLICY: ApprovalPolicy = { required: 1, from: "members", starterCounts: true };

export const projectChangeSchema = z.object({
  ...environmentSettingsSchema.partial().shape,
  name: nameSchema.optional(),
  /** Replaces the detected checks. Null goes back to detecting them. */
  checks: z.array(projectCheckSchema).max(MAX_PROJECT_CHECKS).nullable().optional(),
  askLead: askLeadSchema.optional(),
  lowestTier: tierSchema.optional(),
  /** What is left out stays as it is. */
  approvals: approvalPolicySchema.partial().optional(),
});
export type ProjectChange = z.infer<typeof projectChangeSchema>;

export const projectSummarySchema = z.object({
  id: z.string(),
  orgId: z.string(),
  name: z.string(),
  cloneUrl: z.string(),
  demo: z.boolean(),
  createdAt: z.iso.datetime(),
});
export type ProjectSummary = z.infer<typeof projectSummarySchema>;

export const projectViewSchema = projectSummarySchema.extend({
  importUrl: z.string().nullable(),
  hasImportToken: z.boolean(),
  /** What of the repository is missing in sessions, such as files in Git LFS. */
  importNotes: z.array(z.string()),
  /** Both are null while the repository is empty. */
  defaultBranch: z.string().nullable(),
  headCommit: z.string().nullable(),
  /** Null: the detected ones run. */
  checks: z.array(projectCheckSchema).nullable(),
  detectedChecks: z.array(projectCheckSchema),
  /** Detected too, but past the limit. */
  droppedChecks: z.array(projectCheckSchema),
  askLead: askLeadSchema,
  lowestTier: tierSchema,
  approvals: approvalPolicySchema,
});
export type ProjectView = z.infer<typeof projectViewSchema>;

/** What is at a path of the default branch. */
export const pathViewSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("folder"),
    path: z.string(),
    entries: z.array(z.object({ name: z.string(), type: z.enum(["folder", "file"]), size: z.number().nullable() })),
  }),
  /** `text` is null when the file is binary or too large to show. */
  z.object({ type: z.literal("file"), path: z.string(), size: z.number(), text: z.string().nullable() }),
]);
export type PathView = z.infer<typeof pathViewSchema>;
