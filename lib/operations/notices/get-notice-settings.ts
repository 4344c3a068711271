import type { NoticeSettings } from "@/lib/contracts/notices";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readNoticeSettings } from "./notice-settings";

export async function getNoticeSettings(actor: Actor, orgId: string): Promise<NoticeSettings> {
  await authorise(actor, "read", "organisation", orgId);
  return inOrganisation(orgId, (tx) => readNoticeSettings(tx, orgId, actor.id));
}
