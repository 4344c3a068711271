import { z } from "zod";
import { tierSchema, vendorSchema } from "./words";

const MAX_PIPELINE_LENGTH = 50_000;
export const MAX_PIPELINES = 30;
const MAX_ROLES = 12;
export const MAX_INSTANCES = 8;

/** It goes into addresses and the names of downloaded files. */
export const pipelineNameSchema = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,39}$/, "Use at most 40 small letters, digits, - and _, beginning with a letter.");

export const roleSchema = z.strictObject({
  id: pipelineNameSchema,
  prompt: z.string().trim().min(1, "Say what this role does."),
  /** Without them, the run's choice and the task's tier. */
  vendor: vendorSchema.optional(),
  tier: tierSchema.optional(),
  depends_on: z.array(z.string()).default([]),
  instances: z.int().min(1).max(MAX_INSTANCES).default(1),
  timeout_minutes: z.number().positive().max(120).default(30),
  retries: z.int().min(0).max(3).default(1),
  required_sections: z.array(z.string().trim().min(1).max(100)).max(20).default([]),
  changes_files: z.boolean().default(false),
  /** An earlier role. This one is skipped unless that one reported a critical issue. */
  only_if_critical: z.string().optional(),
  shard: z.enum(["none", "headings", "files"]).default("none"),
  overlaps: z.enum(["forbid", "warn", "allow"]).default("warn"),
  enforce_paths: z.boolean().default(false),
});
export type Role = z.infer<typeof roleSchema>;

export const pipelineSchema = z.strictObject({
  name: pipelineNameSchema,
  description: z.string().trim().max(300).default(""),
  apply: z.enum(["role", "end"]).default("role"),
  roles: z.array(roleSchema).min(1, "Give at least one role.").max(MAX_ROLES),
});
export type Pipeline = z.infer<typeof pipelineSchema>;
/** As people write it, without what has a default. */
export type WrittenPipeline = z.input<typeof pipelineSchema>;

/** A run's own copy, made when it starts. */
export interface FixedPipeline {
  definition: Pipeline;
  askBeforeApply: boolean;
  /** A short brief of a pipeline run. Should it be trivial, no planner describes its task, so this is what is sharded. */
  brief?: string;
}

export const pipelineSourceSchema = z.object({
  /** YAML or JSON. */
  source: z.string().max(MAX_PIPELINE_LENGTH, `A pipeline has at most ${MAX_PIPELINE_LENGTH} characters.`),
});
export type PipelineSource = z.infer<typeof pipelineSourceSchema>;

export const defaultPipelineSchema = z.object({ default: pipelineNameSchema });
export type DefaultPipeline = z.infer<typeof defaultPipelineSchema>;

export const offeredPipelineSchema = z.object({
  name: z.string(),
  description: z.string(),
  source: z.string(),
  /** `edited`: the project's own, in the place of the preset of that name. */
  origin: z.enum(["preset", "edited", "project"]),
});
export type OfferedPipeline = z.infer<typeof offeredPipelineSchema>;

export const projectPipelinesSchema = defaultPipelineSchema.extend({ pipelines: z.array(offeredPipelineSchema) });
export type ProjectPipelines = z.infer<typeof projectPipelinesSchema>;
