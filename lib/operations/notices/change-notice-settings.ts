import type { NoticeChange, NoticeSettings } from "@/lib/contracts/notices";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { acceptWebhook } from "./accept-webhook";
import { readNoticeSettings } from "./notice-settings";

/** The actor's own. A viewer has them too, since a viewer can be mentioned. */
export async function changeNoticeSettings(
  actor: Actor,
  orgId: string,
  { preferences, slackWebhook }: NoticeChange,
): Promise<NoticeSettings> {
  await authorise(actor, "read", "organisation", orgId);

  const owner = { orgId, userId: actor.id };
  const change = { preferences, sealedWebhook: slackWebhook && acceptWebhook(slackWebhook, owner) };
  return inOrganisation(orgId, async (tx) => {
    await tx.noticeChoice.upsert({ where: { orgId_userId: owner }, create: { ...owner, ...change }, update: change });
    return readNoticeSettings(tx, orgId, actor.id);
  });
}
