import { noticeChannelSchema, noticeTopicSchema } from "@/lib/contracts/notices";
import { config } from "@/lib/platform/config";
import type { Notice } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { awaitedPeople } from "../awaited";
import { toCheckpoint } from "../store/rows";
import { preferencesOf } from "./preferences";
import { openWebhook } from "./webhooks";

/** An email address or a webhook's, by the notice's channel. Null if it is no longer true, or no longer wanted. */
export async function destinationOf(tx: Transaction, notice: Notice): Promise<string | null> {
  const { orgId, userId } = notice;
  if (!(await stillStands(tx, notice))) return null;
  if (userId === null) {
    const channel = await tx.slackChannel.findUnique({ where: { orgId } });
    return channel && openWebhook(channel.sealedWebhook, notice);
  }

  const member = await tx.member.findUnique({
    where: { orgId_userId: { orgId, userId } },
    select: { noticeChoice: true, user: { select: { email: true } } },
  });
  if (!member || !isWanted(notice, member.noticeChoice)) return null;
  if (notice.channel === "email") return config().smtp ? member.user.email : null;
  const sealed = member.noticeChoice?.sealedWebhook;
  return sealed ? openWebhook(sealed, notice) : null;
}

function isWanted({ kind, reminder, channel }: Notice, choice: { preferences: unknown } | null): boolean {
  if (kind === "policy") return true;
  const topic = noticeTopicSchema.parse(reminder ? "reminder" : kind);
  return preferencesOf(choice)[noticeChannelSchema.parse(channel)].includes(topic);
}

async function stillStands(tx: Transaction, { checkpointId, userId }: Notice): Promise<boolean> {
  if (checkpointId === null) return true;
  const open = await tx.checkpoint.findUnique({
    where: { id: checkpointId, status: "open" },
    include: { run: { select: { orgId: true, startedById: true, project: { select: { approvals: true } } } } },
  });
  if (!open) return false;
  return userId === null || (await awaitedPeople(tx, open.run, toCheckpoint(open))).some(({ id }) => id === userId);
}
