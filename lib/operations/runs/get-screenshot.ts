import { buffer } from "node:stream/consumers";
import { AppError } from "@/lib/contracts/errors";
import type { CheckResult } from "@/lib/core/phase";
import { readBlob } from "@/lib/git/objects";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** A PNG: nothing else is ever stored as a screenshot. */
export async function getScreenshot(actor: Actor, runId: string, evidenceId: string, index: number): Promise<Buffer> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const evidence = await inOrganisation(orgId, (tx) =>
    tx.evidence.findUnique({
      where: { id: evidenceId, runId },
      select: { screenshots: true, run: { select: { projectId: true } } },
    }),
  );
  const screenshot = (evidence?.screenshots as CheckResult["screenshots"] | undefined)?.[index];
  if (!evidence || !screenshot) throw new AppError("not_found", "This run has no such screenshot.");
  return buffer(readBlob(repositoryOf(orgId, evidence.run.projectId), screenshot.blob));
}
