import { randomBytes } from "node:crypto";
import type { IssuedHostWebhook } from "@/lib/contracts/git-host";
import { audit } from "@/lib/engine/audit";
import { readHostedProject, writingConnectionOf } from "@/lib/engine/git-host/connection";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { sealSecret } from "@/lib/platform/secrets";
import { type Actor, authorise } from "../access";
import { hostSecretOwner, hostWebhookUrl, saveGitHost } from "./git-host-settings";

/** From now on a label starts a run in the actor's name. An earlier secret stops working. */
export async function issueHostWebhook(actor: Actor, projectId: string): Promise<IssuedHostWebhook> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  const secret = randomBytes(32).toString("hex");
  await inOrganisation(orgId, async (tx) => {
    const project = await readHostedProject(tx, projectId);
    await saveGitHost(tx, project, {
      kind: writingConnectionOf(project).kind,
      sealedWebhookSecret: sealSecret(secret, hostSecretOwner(orgId, projectId)),
      starterId: actor.id,
      starterName: actor.name,
    });
    const summary = `${project.name}: Made a secret with which a labelled issue starts a run`;
    await audit(tx, { orgId, actor, action: "project.change", summary });
  });
  return { url: hostWebhookUrl(projectId), secret };
}

export async function revokeHostWebhook(actor: Actor, projectId: string): Promise<void> {
  const { orgId } = await authorise(actor, "project.change", "project", projectId);
  await inOrganisation(orgId, async (tx) => {
    const { name, gitHost } = await readHostedProject(tx, projectId);
    if (!gitHost?.sealedWebhookSecret) return;
    const data = { sealedWebhookSecret: null, starterId: null, starterName: null };
    await tx.gitHost.updateMany({ where: { projectId }, data });
    await audit(tx, { orgId, actor, action: "project.change", summary: `${name}: A label no longer starts a run` });
  });
}
