import type { Run } from "@/lib/core/state";
import type { Prisma, Run as RunRow } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { RUN } from "./rows";

/** What the core has no use for. */
type About = Omit<RunRow, keyof Run | "branchCommit" | "createdAt">;

/** Its first decision belongs in the same transaction, so that there is never a run that nothing works on. */
export async function insertRun(tx: Transaction, run: Run, about: About): Promise<void> {
  await tx.run.createMany({ data: { ...RUN.write<Prisma.RunCreateManyInput>(run), ...about } });
  await tx.eventLog.createMany({ data: { id: run.id, orgId: about.orgId, runId: run.id } });
}
