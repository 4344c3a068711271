import { type LearningView, MAX_LEARNING_LENGTH } from "@/lib/contracts/organisations";
import { shorten, storableText } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";

/** Postgres bounds a search vector's size, and the depth of a query. */
const MAX_SEARCHED_LENGTH = 50_000;
const MAX_SEARCH_WORDS = 300;

type Learning = Pick<LearningView, "kind" | "text">;

/**
 * The organisation's learnings that share a word with `text`: those from the same type of project first, then the
 * closest. An `empty` project could become anything, so that type counts as the same as every other.
 */
export function relevantLearnings(
  tx: Transaction,
  { projectType, text, limit }: { projectType: string; text: string; limit: number },
): Promise<Learning[]> {
  // A lexeme is quoted by printing it as a vector of one, so nothing in `text` can act as an operator.
  return tx.$queryRaw<Learning[]>`
    WITH words AS (
      SELECT array_to_tsvector(ARRAY[lexeme])::text AS quoted
      FROM unnest(to_tsvector('english', ${storableText(text.slice(0, MAX_SEARCHED_LENGTH))}::text))
      ORDER BY cardinality(positions) DESC, positions[1]
      LIMIT ${MAX_SEARCH_WORDS}
    ), search AS (SELECT string_agg(quoted, ' | ')::tsquery AS query FROM words)
    SELECT kind, text
    FROM "Learning", search
    WHERE to_tsvector('english', text) @@ query
    ORDER BY (${projectType}::text = 'empty' OR "projectType" IN (${projectType}, 'empty')) DESC,
             ts_rank(to_tsvector('english', text), query) DESC, "createdAt" DESC, id
    LIMIT ${limit}`;
}

/** Skips blank ones, and those that the organisation already has word for word. */
export async function saveLearnings(
  tx: Transaction,
  origin: { orgId: string; runId: string; projectType: string },
  learnings: Learning[],
): Promise<void> {
  const offered = learnings
    .map(({ kind, text }) => ({ kind, text: shorten(storableText(text).trim(), MAX_LEARNING_LENGTH) }))
    .filter(({ text }) => text !== "");
  if (offered.length === 0) return;

  const known = await tx.learning.findMany({ where: { OR: offered }, select: { kind: true, text: true } });
  const fresh = new Map(offered.map((learning) => [keyOf(learning), learning]));
  for (const learning of known) fresh.delete(keyOf(learning));

  const { orgId, runId, projectType } = origin;
  await tx.learning.createMany({
    data: [...fresh.values()].map((learning) => ({ id: newId("learning"), orgId, runId, projectType, ...learning })),
  });
}

function keyOf({ kind, text }: { kind: string; text: string }): string {
  return `${kind}:${text}`;
}
