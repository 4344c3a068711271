import { type NoticeChannel, type NoticeKind, REMINDER_HOURS } from "@/lib/contracts/notices";
import { oneLine, shorten, storableText } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";

const MAX_SUBJECT_LENGTH = 150;
/** Escaped for Slack, it must still fit a message. */
const MAX_TEXT_LENGTH = 1500;

/** The others are addressed to someone, and are no business of a shared channel. */
const FOR_THE_CHANNEL: NoticeKind[] = ["checkpoint", "run_finished"];

interface NewNotice {
  orgId: string;
  kind: NoticeKind;
  /** Those who are not members are left out. */
  userIds: string[];
  subject: string;
  text: string;
  /** Of the page that it is about, such as `/runs/ID?tab=changes`. */
  path: string;
  /** The notice is deleted with this run, and the demo's run sends none. */
  runId?: string;
  /** Each person is reminded of it once. */
  checkpointId?: string;
}

interface Recipient {
  userId: string | null;
  channel: NoticeChannel;
}

/** Only writes rows, in the transaction of what it tells of. Whether people want it is asked when it is due. */
export async function queueNotice(tx: Transaction, { userIds, subject, text, ...about }: NewNotice): Promise<void> {
  const { orgId, kind, runId, checkpointId } = about;
  if (runId && (await tx.run.count({ where: { id: runId, project: { demo: true } } })) > 0) return;

  const people = await waysToReach(tx, orgId, userIds);
  const hasChannel = FOR_THE_CHANNEL.includes(kind) && (await tx.slackChannel.count({ where: { orgId } })) > 0;
  const channel: Recipient[] = hasChannel ? [{ userId: null, channel: "slack" }] : [];
  const later = { reminder: true, dueAt: new Date(Date.now() + REMINDER_HOURS * 3_600_000) };
  const reminders = checkpointId ? people.map((recipient) => ({ ...recipient, ...later })) : [];

  const message = {
    ...about,
    subject: oneLine(storableText(subject), MAX_SUBJECT_LENGTH),
    text: shorten(storableText(text), MAX_TEXT_LENGTH),
  };
  await tx.notice.createMany({
    data: [...people, ...channel, ...reminders].map((recipient) => ({ id: newId("notice"), ...message, ...recipient })),
  });
}

/** The lock keeps a removal that is under way from failing the caller's transaction on a foreign key. */
async function waysToReach(tx: Transaction, orgId: string, userIds: string[]): Promise<Recipient[]> {
  const members = await tx.$queryRaw<{ userId: string; hasWebhook: boolean }[]>`
    SELECT m."userId", c."sealedWebhook" IS NOT NULL AS "hasWebhook"
    FROM "Member" m LEFT JOIN "NoticeChoice" c USING ("orgId", "userId")
    WHERE m."orgId" = ${orgId} AND m."userId" = ANY(${userIds}::text[])
    FOR KEY SHARE OF m`;
  return members.flatMap(({ userId, hasWebhook }) => {
    const channels: NoticeChannel[] = hasWebhook ? ["email", "slack"] : ["email"];
    return channels.map((channel) => ({ userId, channel }));
  });
}
