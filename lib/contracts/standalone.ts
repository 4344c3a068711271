import { z } from "zod";
import { previewPhaseSchema } from "./previews";
import { providerTestSchema } from "./provider-health";

/**
 * The phases that belong to a project or an organisation, and to no run: what each is asked, and what it brings back.
 * Every member of the organisation can read both.
 */
const standalonePhasesSchema = z.object({
  provider_test: providerTestSchema,
  preview: previewPhaseSchema,
  environment: z.object({
    spec: z.object({ projectId: z.string(), afresh: z.boolean() }),
    result: z.object({ advice: z.string() }),
  }),
});
export type StandalonePhases = z.infer<typeof standalonePhasesSchema>;

export type StandaloneKind = keyof StandalonePhases;
export type StandaloneSpec<Kind extends StandaloneKind> = StandalonePhases[Kind]["spec"];
export type StandaloneResult<Kind extends StandaloneKind> = StandalonePhases[Kind]["result"];

const progressSchema = z.object({
  id: z.string(),
  status: z.enum(["queued", "running", "passed", "failed", "cancelled"]),
  /** A sentence on how it ended. */
  summary: z.string().nullable(),
  queuedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});

export interface StandaloneView<Kind extends StandaloneKind = StandaloneKind> extends z.infer<typeof progressSchema> {
  kind: Kind;
  spec: StandaloneSpec<Kind>;
  /** A phase may publish one while it is still running. */
  result: StandaloneResult<Kind> | null;
}

export function standaloneViewSchemaOf<Kind extends StandaloneKind>(kind: Kind): z.ZodType<StandaloneView<Kind>> {
  const { spec, result } = standalonePhasesSchema.shape[kind].shape;
  const view: z.ZodType = progressSchema.extend({ kind: z.literal(kind), spec, result: result.nullable() });
  return view as z.ZodType<StandaloneView<Kind>>;
}

export const standaloneViewSchema: z.ZodType<StandaloneView> = z.union(
  standalonePhasesSchema.keyof().options.map(standaloneViewSchemaOf),
);
