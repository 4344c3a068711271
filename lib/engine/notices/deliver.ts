import type { NoticeChannel } from "@/lib/contracts/notices";
import { sendMail } from "@/lib/integrations/mail";
import { postToSlack } from "@/lib/integrations/slack";
import { config } from "@/lib/platform/config";
import type { Notice } from "@/lib/platform/database/generated/client";
import { acrossOrganisations, inOrganisation } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { destinationOf } from "./destination";

export const MAX_TRIES = 9;
/** Longer than a try can last. It doubles, so the last try comes about four hours after the first. */
const FIRST_WAIT_SECONDS = 60;
const SENT_AT_ONCE = 8;

/**
 * Sends some of the channel's due notices, and says whether there were any. Each channel has a loop of its own, so a
 * dead mail server delays nothing but mail. Any number may run at once.
 */
export async function deliverNotices(channel: NoticeChannel): Promise<boolean> {
  const claimed = await claim(channel);
  await Promise.all(claimed.map(deliver));
  return claimed.length > 0;
}

/** Schedules the next try before this one begins, so a crash is just another failure. Retries wait for new notices. */
function claim(channel: NoticeChannel): Promise<Notice[]> {
  return acrossOrganisations(
    (tx) => tx.$queryRaw<Notice[]>`
      WITH due AS MATERIALIZED (
        SELECT id FROM "Notice" WHERE channel = ${channel} AND "dueAt" <= clock_timestamp()
        ORDER BY attempts, "dueAt" LIMIT ${SENT_AT_ONCE} FOR UPDATE SKIP LOCKED
      )
      UPDATE "Notice" n
      SET attempts = attempts + 1,
          "dueAt" = clock_timestamp() + make_interval(secs => ${FIRST_WAIT_SECONDS} * 2 ^ attempts)
      FROM due WHERE n.id = due.id
      RETURNING n.*`,
  );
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
