import type { NoticeSettings } from "@/lib/contracts/notices";
import { preferencesOf } from "@/lib/engine/notices/preferences";
import { config } from "@/lib/platform/config";
import type { Transaction } from "@/lib/platform/database/transactions";

export async function readNoticeSettings(tx: Transaction, orgId: string, userId: string): Promise<NoticeSettings> {
  const choice = await tx.noticeChoice.findUnique({ where: { orgId_userId: { orgId, userId } } });
  return {
    preferences: preferencesOf(choice),
    hasMail: Boolean(config().smtp),
    hasOwnWebhook: Boolean(choice?.sealedWebhook),
    hasChannelWebhook: (await tx.slackChannel.count({ where: { orgId } })) > 0,
  };
}
