import { z } from "zod";
import { MAX_CUTS, MAX_PART_TITLE_LENGTH, MAX_PARTS } from "../briefs";

export const MAX_SUB_BRIEF_LENGTH = 8000;

/** Parts and sections are counted from 1. */
const numbers = (most: number) => z.array(z.number().int().min(1)).max(most);

const outlineSchema = z.object({
  title: z.string().trim().min(1, "Give the part a title.").max(MAX_PART_TITLE_LENGTH),
  /** The numbers of earlier parts. */
  depends_on: numbers(MAX_PARTS),
});

export const groupingSchema = z.object({
  /** The sections that ask for nothing. */
  context: numbers(MAX_CUTS),
  parts: z
    .array(outlineSchema.extend({ sections: numbers(MAX_CUTS).min(1, "A part needs a section.") }))
    .min(1)
    .max(MAX_PARTS),
});
export type Grouping = z.infer<typeof groupingSchema>;

export const decompositionSchema = z.object({
  parts: z
    .array(
      outlineSchema.extend({ brief: z.string().trim().min(1, "Say what the part builds.").max(MAX_SUB_BRIEF_LENGTH) }),
    )
    .min(1)
    .max(MAX_PARTS),
});
export type Decomposition = z.infer<typeof decompositionSchema>;
