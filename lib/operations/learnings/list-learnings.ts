import type { LearningView } from "@/lib/contracts/organisations";
import type { Learning as LearningRow } from "@/lib/platform/database/generated/client";
import { inOrganisation, type Transaction } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readLearningViews } from "./learning-view";

const MAX_LISTED = 500;

/** The newest, or the best matches of `search`. Searching reaches those that are too old to be listed. */
export async function listLearnings(actor: Actor, orgId: string, search?: string): Promise<LearningView[]> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, async (tx) => readLearningViews(tx, await (search ? matching(tx, search) : newest(tx))));
}

function newest(tx: Transaction): Promise<LearningRow[]> {
  return tx.learning.findMany({ orderBy: [{ createdAt: "desc" }, { id: "asc" }], take: MAX_LISTED });
}

/** Full-text search knows only whole English words; the substring finds half-typed ones, and scripts without spaces. */
function matching(tx: Transaction, search: string): Promise<LearningRow[]> {
  return tx.$queryRaw<LearningRow[]>`
    SELECT learning.*
    FROM "Learning" learning, websearch_to_tsquery('english', ${search}) query
    WHERE to_tsvector('english', text) @@ query OR strpos(lower(text), lower(${search})) > 0
    ORDER BY ts_rank(to_tsvector('english', text), query) DESC, "createdAt" DESC, id
    LIMIT ${MAX_LISTED}`;
}
