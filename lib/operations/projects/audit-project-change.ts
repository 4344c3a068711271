import { isDeepStrictEqual } from "node:util";
import type { AuditAction } from "@/lib/contracts/audit";
import { projectViewSchema } from "@/lib/contracts/projects";
import { counted, listed } from "@/lib/core/text";
import { policyOf } from "@/lib/engine/approvals";
import { audit } from "@/lib/engine/audit";
import type { Project } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

/** One entry for each setting that differs: a form sends them all. */
export async function auditProjectChange(
  tx: Transaction,
  actor: Actor,
  before: Project,
  after: Project,
): Promise<void> {
  const changed = (setting: keyof Project) => !isDeepStrictEqual(before[setting], after[setting]);
  const record = (action: AuditAction, what: string) =>
    audit(tx, { orgId: after.orgId, actor, action, summary: `${after.name}: ${what}` });

  if (changed("name")) await record("project.change", `Renamed the project from ${before.name}`);
  if (changed("askLead")) await record("project.change", `Had the lead asked ${after.askLead.replace("_", " ")}`);
  if (changed("lowestTier")) await record("project.change", `Set the lowest tier to ${after.lowestTier}`);
  if (changed("checks")) await record("project.checks", `Set the checks to ${checksInWords(after)}`);
  if (!isDeepStrictEqual(policyOf(before), policyOf(after))) {
    await record("project.policy", `Required ${await policyInWords(tx, after)}`);
  }
}

function checksInWords(project: Project): string {
  const checks = projectViewSchema.shape.checks.parse(project.checks);
  if (checks === null) return "the detected ones";
  const named = checks.map(
    ({ kind, command, directory }) => `${kind}${directory ? ` in ${directory}` : ""} (${command})`,
  );
  return named.join(", ") || "none";
}

async function policyInWords(tx: Transaction, { orgId, approvals }: Project): Promise<string> {
  const { required, from, starterCounts } = policyOf({ approvals });
  const namesOf = async (ids: string[]) => {
    const users = await tx.user.findMany({ where: { id: { in: ids }, members: { some: { orgId } } } });
    return listed(users.map(({ name }) => name));
  };
  const who = Array.isArray(from) ? await namesOf(from) : from;
  return `${counted(required, "approval")} from ${who}, ${starterCounts ? "counting" : "not counting"} a run's starter`;
}
