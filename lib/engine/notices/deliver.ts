import type { NoticeChannel } from "@/lib/contracts/notices";
import { sendMail } from "@/lib/integrations/mail";
import { postToSlack } from "@/lib/integrations/slack";
import { config } from "@/lib/platform/config";
import { type Notice, Prisma } from "@/lib/platform/database/generated/client";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { sendDue } from "../outbox/rows";
import { destinationOf } from "./destination";

export const MAX_TRIES = 9;
/** The last try comes about four hours after the first. */
const OUTBOX = { table: "Notice", maxTries: MAX_TRIES, firstWaitSeconds: 60, longestTrySeconds: 60 } as const;

/** Sends some of the channel's due notices, and says whether there were any. */
export function deliverNotices(channel: NoticeChannel): Promise<boolean> {
  return sendDue(OUTBOX, deliver, Prisma.sql`channel = ${channel}`);
}

async function deliver(notice: Notice): Promise<void> {
  const { id, orgId, channel, attempts } = notice;
  try {
    const destination = await inOrganisation(orgId, (tx) => destinationOf(tx, notice));
    if (destination) await send(notice, destination);
  } catch (error) {
    const about = { err: error, orgId, channel, attempts };
    if (attempts < MAX_TRIES) return log.warn(about, "A notice could not be sent, and will be tried again");
    log.error(about, "A notice could not be sent, and is given up");
  }
  await inOrganisation(orgId, (tx) => tx.notice.deleteMany({ where: { id } }));
}

function send(notice: Notice, destination: string): Promise<void> {
  const { url } = config();
  const subject = notice.reminder ? `Reminder: ${notice.subject}` : notice.subject;
  const link = url + notice.path;
  if (notice.channel === "slack") return postToSlack(destination, { subject, text: notice.text, link });

  const footer = `Choose what you hear of at ${url}/orgs/${notice.orgId}/notices`;
  return sendMail({ to: destination, subject, text: [notice.text, link, footer].join("\n\n") });
}
