import { z } from "zod";
import { cutSchema, DEFAULT_SPLIT, SPLIT_RANGES, splitModeSchema, type SplitSettings } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { DEFAULT_BUDGET_USD, type NewRun, newRunSchema } from "@/lib/contracts/runs";
import { autonomySchema, type Vendor, workflowSchema } from "@/lib/contracts/words";
import { outlineOf } from "@/lib/core/briefs/outline";
import { optionalNumber } from "../form";
import { fitting } from "./adjust-cuts";

/** Numbers are kept as they were typed. */
export const briefDraftSchema = z.object({
  text: z.string(),
  autonomy: autonomySchema,
  usd: z.string(),
  tokens: z.string(),
  executor: z.string(),
  reviewer: z.string(),
  workflow: workflowSchema,
  pipeline: z.string(),
  askBeforeApply: z.boolean(),
  mode: splitModeSchema,
  size: z.string(),
  headings: z.string(),
  level: z.string(),
  group: z.boolean(),
  /** Null until the person adjusts the split. */
  cuts: z.array(cutSchema).nullable(),
});
export type BriefDraft = z.infer<typeof briefDraftSchema>;

export const BLANK: BriefDraft = {
  text: "",
  autonomy: "standard",
  usd: String(DEFAULT_BUDGET_USD),
  tokens: "",
  executor: "",
  reviewer: "",
  workflow: "solo",
  pipeline: "",
  askBeforeApply: false,
  mode: DEFAULT_SPLIT.mode,
  size: "",
  headings: "",
  level: String(DEFAULT_SPLIT.level),
  group: false,
  cuts: null,
};

/** A number that is only half typed counts as the nearest that is allowed. */
export function splitSettingsOf(draft: Pick<BriefDraft, keyof SplitSettings>): SplitSettings {
  const number = (name: keyof typeof SPLIT_RANGES) => {
    const [least, most] = SPLIT_RANGES[name];
    return Math.min(Math.max(Math.round(optionalNumber(draft[name]) ?? DEFAULT_SPLIT[name]), least), most);
  };
  return { mode: draft.mode, size: number("size"), headings: number("headings"), level: number("level") };
}

export function toRun(draft: BriefDraft, vendors: Vendor[] = []): NewRun {
  const { text, autonomy, usd, tokens, executor, reviewer, workflow, pipeline, askBeforeApply, group, cuts } = draft;
  const withKey = (chosen: string) => vendors.find((vendor) => vendor === chosen);
  const { data } = newRunSchema.safeParse({
    brief: text,
    autonomy,
    budget: { usd: optionalNumber(usd), tokens: optionalNumber(tokens) },
    vendors: { executor: withKey(executor), reviewer: withKey(reviewer) },
    workflow,
    ...(workflow === "pipeline" && { pipeline: pipeline || undefined, askBeforeApply }),
    split: cuts ? { cuts: fitting(outlineOf(text), cuts) } : { ...splitSettingsOf(draft), group },
  });
  if (data) return data;
  throw new AppError("invalid", "Check the budget under Options: more than $0, up to $1,000,000, and whole tokens.");
}
