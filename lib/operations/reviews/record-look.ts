import type { Look } from "@/lib/contracts/reviews";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { repositoryWith } from "../runs/run-commits";

/** Looking at the same commit again changes nothing, so "since my last look" outlives a reload. */
export async function recordLook(actor: Actor, runId: string, commit: string): Promise<Look> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  await repositoryWith(orgId, runId, [commit]);
  return inOrganisation(orgId, async (tx) => {
    await tx.$executeRaw`
      INSERT INTO "Look" ("orgId", "runId", "userId", commit) VALUES (${orgId}, ${runId}, ${actor.id}, ${commit})
      ON CONFLICT ("runId", "userId") DO UPDATE SET previous = "Look".commit, commit = EXCLUDED.commit
      WHERE "Look".commit <> EXCLUDED.commit`;
    return tx.look.findFirstOrThrow({ where: { runId, userId: actor.id }, select: { commit: true, previous: true } });
  });
}
