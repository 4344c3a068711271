import type { Readable } from "node:stream";
import { AppError } from "@/lib/contracts/errors";
import type { CheckResult } from "@/lib/core/phase";
import { withChildren } from "@/lib/engine/report/family-evidence";
import { readBlob } from "@/lib/git/objects";
import { repositoryOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";

/** A screenshot is always a PNG, and a trace a zip. */
export async function readEvidenceFile(
  actor: Actor,
  runId: string,
  evidenceId: string,
  kind: "screenshot" | "trace",
  index: number,
): Promise<Readable> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const evidence = await inOrganisation(orgId, (tx) =>
    tx.evidence.findUnique({
      where: { id: evidenceId, run: withChildren(runId) },
      select: { screenshots: true, traces: true, run: { select: { projectId: true } } },
    }),
  );
  const file = (evidence?.[`${kind}s`] as CheckResult["screenshots"] | undefined)?.[index];
  if (!evidence || !file) throw new AppError("not_found", `This run has no such ${kind}.`);
  return readBlob(repositoryOf(orgId, evidence.run.projectId), file.blob);
}
