import { AppError } from "@/lib/contracts/errors";
import type { SecretAllowance } from "@/lib/contracts/report";
import { readSecretFindings } from "@/lib/engine/report/secret-findings";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { changeCourse } from "./change-course";
import { personOf } from "./person-of";

/** The caller only names the finding. Whether it may be allowed is read from the gate's own record. */
export async function allowSecret(actor: Actor, runId: string, { fingerprint }: SecretAllowance): Promise<void> {
  const { orgId } = await authorise(actor, "secret.allow", "run", runId);
  const finding = (await inOrganisation(orgId, (tx) => readSecretFindings(tx, runId))).get(fingerprint);
  if (!finding) throw new AppError("invalid", "No attempt of this run has a finding with that fingerprint.");
  await changeCourse(orgId, runId, { type: "secret.allow", by: personOf(actor), finding });
}
