import { z } from "zod";

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 200;

export const pageQuerySchema = z.object({
  cursor: z.string().min(1).max(500).optional().describe("The `next` of the page before."),
  limit: z.coerce.number<number>().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

/** A list's answer: its items under the list's own name, and the cursor that leads on. */
export type Page<Name extends string, Item> = Record<Name, Item[]> & { next: string | null };

export const nextSchema = z.string().nullable().describe("The `cursor` of the next page. Null on the last.");

export function pageOf<Name extends string, Item>(name: Name, item: z.ZodType<Item>): z.ZodType<Page<Name, Item>> {
  const page: z.ZodType = z.object({ [name]: z.array(item), next: nextSchema });
  return page as z.ZodType<Page<Name, Item>>;
}
