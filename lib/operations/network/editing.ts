import { AppError } from "@/lib/contracts/errors";
import { MAX_ALLOWED_HOSTS } from "@/lib/contracts/network";
import { plainEntry } from "@/lib/core/network/hosts";
import { listed } from "@/lib/core/text";
import { audit } from "@/lib/engine/audit";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";
import type { Project } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

/** One person's change to one project's network, which nobody else's can cross. */
interface Editing {
  project: Project;
  record(what: string): Promise<void>;
  /** Records what was added to a list, and what was taken from it. */
  recordChange(before: string[], after: string[]): Promise<void>;
  setHosts(hosts: string[]): Promise<void>;
}

export async function beginEditing(tx: Transaction, actor: Actor, id: string): Promise<Editing> {
  await tx.$queryRaw`SELECT id FROM "Project" WHERE id = ${id} FOR NO KEY UPDATE`;
  const project = await tx.project.findUniqueOrThrow({ where: { id } });

  async function record(what: string): Promise<void> {
    await audit(tx, { orgId: project.orgId, actor, action: "project.network", summary: `${project.name}: ${what}` });
  }

  async function recordChange(before: string[], after: string[]): Promise<void> {
    const [added, removed] = [missingFrom(before, after), missingFrom(after, before)];
    if (added.length > 0) await record(`Allowed ${listed(added)}`);
    if (removed.length > 0) await record(`Stopped allowing ${listed(removed)}`);
  }

  async function setHosts(given: string[]): Promise<void> {
    const hosts = [...new Set(given.map(plainEntry))];
    if (hosts.length > MAX_ALLOWED_HOSTS) {
      throw new AppError("too_large", `A project can allow ${MAX_ALLOWED_HOSTS} hosts at most. Remove one first.`);
    }
    // Where a name leads is checked at each connection.
    for (const host of missingFrom(project.allowedHosts, hosts)) {
      refusePrivateLiteral(new URL(`http://${host.replace("*.", "")}`).hostname);
    }
    await tx.project.update({ where: { id }, data: { allowedHosts: hosts } });
    await recordChange(project.allowedHosts, hosts);
  }

  return { project, record, recordChange, setHosts };
}

function missingFrom(list: string[], items: string[]): string[] {
  return items.filter((item) => !list.includes(item));
}
