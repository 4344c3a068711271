import { removeCaches } from "@/lib/environments/cache-folder";
import { removeEnvironmentCopies } from "@/lib/environments/toolchains/local-copies";
import { removeRepositoriesOf } from "@/lib/git/repository";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { type Actor, authorise } from "../access";
import { announceAccessChange } from "../access-changes";
import { cancelUnfinishedRuns, requireTypedName } from "../deleting";

export async function deleteOrganisation(actor: Actor, orgId: string, typedName: string): Promise<void> {
  await authorise(actor, "organisation.delete", "organisation", orgId);
  const { name, members } = await inOrganisation(orgId, (tx) =>
    tx.organisation.findUniqueOrThrow({ where: { id: orgId }, include: { members: true } }),
  );
  requireTypedName(typedName, name);
  await cancelUnfinishedRuns(actor, { orgId });

  await inOrganisation(orgId, (tx) => tx.organisation.deleteMany({ where: { id: orgId } }));
  // Its audit log went with it, so the operator's log keeps the only record.
  log.info({ orgId, userId: actor.id }, "An organisation was deleted");
  for (const { userId } of members) announceAccessChange(userId);
  await removeRepositoriesOf(orgId);
  await removeCaches(orgId);
  await removeEnvironmentCopies(orgId);
}
