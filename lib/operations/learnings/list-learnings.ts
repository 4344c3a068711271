import { z } from "zod";
import type { LearningsQuery } from "@/lib/contracts/lists";
import type { LearningView } from "@/lib/contracts/organisations";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { Learning as LearningRow } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { cursorId, cursorTime, cutPage, newestFirst, readCursor } from "../paging";
import { readLearningViews } from "./learning-view";

const matchPlaceSchema = z.tuple([z.int32(), cursorTime, cursorId]);

/** The newest first, or the best matches of `search`. */
export async function listLearnings(
  actor: Actor,
  orgId: string,
  { search, ...page }: LearningsQuery,
): Promise<Page<"learnings", LearningView>> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, async (tx) => {
    const { items, next } = await (search ? matching(tx, search, page) : newest(tx, page));
    return { learnings: await readLearningViews(tx, items), next };
  });
}

async function newest(tx: Transaction, page: PageQuery) {
  const rows = await tx.learning.findMany(newestFirst("createdAt", page, {}));
  return cutPage(rows, page, ({ createdAt, id }) => [createdAt, id]);
}

/** Full-text search knows only whole English words; the substring finds half-typed ones, and scripts without spaces. */
async function matching(tx: Transaction, search: string, page: PageQuery) {
  const [rank, createdAt, id] = readCursor(page, matchPlaceSchema) ?? [null, null, null];
  // The rank is made a whole number, which a cursor gives back exactly.
  const rows = await tx.$queryRaw<(LearningRow & { rank: number })[]>`
    SELECT * FROM (
      SELECT learning.*, (ts_rank(to_tsvector('english', text), query) * 1e6)::int AS rank
      FROM "Learning" learning, websearch_to_tsquery('english', ${search}) query
      WHERE to_tsvector('english', text) @@ query OR strpos(lower(text), lower(${search})) > 0
    ) AS matches
    WHERE ${id}::text IS NULL OR (rank, "createdAt", id) < (${rank}::int, ${createdAt}::timestamptz, ${id}::text)
    ORDER BY rank DESC, "createdAt" DESC, id DESC
    LIMIT ${page.limit + 1}`;
  return cutPage(rows, page, (row) => [row.rank, row.createdAt, row.id]);
}
