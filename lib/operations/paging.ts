import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import type { PageQuery } from "@/lib/contracts/paging";

/**
 * A cursor holds the values by which the last row of a page was sorted. So the next page starts at the right place
 * whatever has been added or deleted since, that row included.
 */
type Place = (Date | number | string)[];

const YEAR_10000 = Date.UTC(10_000, 0);

export const cursorTime = z
  .int()
  .min(0)
  .lt(YEAR_10000)
  .transform((ms) => new Date(ms));
export const cursorId = z.string().regex(/^[\w-]+$/);

const timeAndId = z.tuple([cursorTime, cursorId]);
const number = z.tuple([z.int32()]);

/** Undefined for the first page. */
export function readCursor<Values>({ cursor }: PageQuery, schema: z.ZodType<Values>): Values | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new AppError("invalid", "cursor: Give the `next` of an earlier page of the same list.");
  }
}

/** `rows` were read with a limit one above the page's, which shows whether another page follows. */
export function cutPage<Row>(
  rows: Row[],
  { limit }: PageQuery,
  placeOf: (row: Row) => Place,
): { items: Row[]; next: string | null } {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  if (last === undefined) return { items, next: null };
  const place = placeOf(last).map((value) => (value instanceof Date ? value.getTime() : value));
  return { items, next: Buffer.from(JSON.stringify(place)).toString("base64url") };
}

/** The arguments of a `findMany` for rows that `cutPage` is to place by `[row[field], row.id]`. */
export function newestFirst<Field extends string, Where extends object>(field: Field, page: PageQuery, where: Where) {
  const on = <Value>(value: Value) => ({ [field]: value }) as Record<Field, Value>;
  const place = readCursor(page, timeAndId);
  const older = place && { OR: [on({ lt: place[0] }), { ...on(place[0]), id: { lt: place[1] } }] };
  return {
    where: { AND: [where, older ?? {}] },
    orderBy: [on("desc" as const), { id: "desc" as const }],
    take: page.limit + 1,
  };
}

/** The arguments of a `findMany` for rows that are counted from 1, and that `cutPage` is to place by `[row[field]]`. */
export function inNumberOrder<Field extends string, Where extends object>(field: Field, page: PageQuery, where: Where) {
  const on = <Value>(value: Value) => ({ [field]: value }) as Record<Field, Value>;
  const [after] = readCursor(page, number) ?? [0];
  return { where: { ...where, ...on({ gt: after }) }, orderBy: on("asc" as const), take: page.limit + 1 };
}
