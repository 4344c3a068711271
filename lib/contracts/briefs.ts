import { z } from "zod";

export const MEGABYTE = 1024 * 1024;
export const MAX_FILE_MEGABYTES = 10;
/** Of text as UTF-8. */
export const MAX_TEXT_MEGABYTES = 2;
export const MAX_PARTS = 50;
export const MAX_CUTS = 1000;
export const MAX_PART_TITLE_LENGTH = 80;

export const splitModeSchema = z.enum(["auto", "always", "never"]);
export type SplitMode = z.infer<typeof splitModeSchema>;

/** The least and the most that each number of the settings may be. */
export const SPLIT_RANGES = { size: [2000, 2_000_000], headings: [1, 1000], level: [1, 6] } as const;

const within = ([least, most]: readonly [number, number]) => z.coerce.number<number>().int().min(least).max(most);

export const splitSettingsSchema = z.object({
  mode: splitModeSchema,
  /** In characters: `auto` splits a longer brief, and a longer section is cut further. */
  size: within(SPLIT_RANGES.size),
  /** `auto` splits a brief with more headings than this to cut at. */
  headings: within(SPLIT_RANGES.headings),
  /** Headings of this level and above start sections. */
  level: within(SPLIT_RANGES.level),
});
export type SplitSettings = z.infer<typeof splitSettingsSchema>;

/** A model reads far more than 40,000 characters, but one run's 30 criteria cannot prove much more. */
export const DEFAULT_SPLIT: SplitSettings = { mode: "auto", size: 40_000, headings: 20, level: 2 };

/** Where a section begins. It ends at the next cut, so cuts can neither lose nor repeat text. */
export const cutSchema = z.object({
  /** Counted from 1. */
  line: z.number().int().min(1),
  /** The section starts a part, is joined to the part before it, or is context for every part. */
  role: z.enum(["part", "joined", "context"]),
  /** For the part that starts here. Without it, the part is named after its headings. */
  title: z.string().trim().max(MAX_PART_TITLE_LENGTH).optional(),
});
export type Cut = z.infer<typeof cutSchema>;

const splitChoicesSchema = splitSettingsSchema.partial().extend({
  /** An agent groups the sections into parts, once the run has started. */
  group: z.boolean().optional(),
  /** A split as someone adjusted it. It replaces the settings. */
  cuts: z.array(cutSchema).min(1).max(MAX_CUTS).optional(),
});

/** What starting a run accepts as `split`. A mode alone will do. */
export const splitRequestSchema = z.preprocess(
  (given) => (typeof given === "string" ? { mode: given } : given),
  splitChoicesSchema.refine(({ group, cuts }) => !(group && cuts), "Give your own cuts or ask for grouping, not both."),
);
export type SplitRequest = z.infer<typeof splitRequestSchema>;

export const partSchema = z.object({
  /** "P1", "P2"… for parts and "S1", "S2"… for sections. Never made from the title, which may be anything. */
  id: z.string(),
  title: z.string(),
  text: z.string(),
});
export type Part = z.infer<typeof partSchema>;

/** What a parent run is made from. `context` and the parts hold all of the brief, each character once. */
export const splitSchema = z.object({
  /** The preamble and the sections that ask for nothing. It may be empty. */
  context: z.string(),
  /** 2 to 50, in the brief's order. */
  parts: z.array(partSchema),
  /** The parts' text again, section by section, when an agent is to group it. `parts` is then the fallback. */
  sectionsToGroup: z.array(partSchema).nullable(),
  warnings: z.array(z.string()),
});
export type Split = z.infer<typeof splitSchema>;

export const briefQuerySchema = splitSettingsSchema
  .omit({ mode: true })
  .extend({ split: splitModeSchema, filename: z.string().max(1000), encoding: z.string().max(40) })
  .partial();
export type BriefQuery = z.infer<typeof briefQuerySchema>;

export const typedBriefSchema = z.object({ brief: z.string().regex(/\S/, "Say what you want built.") });
export type TypedBrief = z.infer<typeof typedBriefSchema>;

export const briefTextSchema = z.object({ text: z.string(), warnings: z.array(z.string()) });
export type BriefText = z.infer<typeof briefTextSchema>;

export const briefFileSchema = briefTextSchema.extend({
  format: z.enum(["text", "docx", "pdf"]),
  /** Null for a Word file or a PDF. */
  encoding: z.object({ name: z.string(), guessed: z.boolean() }).nullable(),
});
export type BriefFile = z.infer<typeof briefFileSchema>;

export const splitPreviewSchema = z.object({
  /** One for each run. Context is left where it stands, so that the texts, joined, are the brief. */
  parts: z.array(partSchema),
  context: z.string(),
  /** Change these and send them as `split.cuts`. */
  cuts: z.array(cutSchema),
  warnings: z.array(z.string()),
});
export type SplitPreview = z.infer<typeof splitPreviewSchema>;

export const briefPreviewSchema = briefFileSchema.extend(splitPreviewSchema.shape);
export type BriefPreview = z.infer<typeof briefPreviewSchema>;
