import { request } from "undici";
import { shorten } from "@/lib/core/text";
import { guardedDispatcher } from "@/lib/platform/address-guard";

const TIME_OUT_MS = 10_000;
/** Slack refuses the whole message if one text object is longer. */
const MAX_TEXT_LENGTH = 3000;

interface SlackMessage {
  subject: string;
  text: string;
  /** Ours, and the only link in the message. */
  link: string;
}

/** Rejects unless the webhook accepts the message. Its address is a secret, so no error names it. */
export async function postToSlack(webhook: string, message: SlackMessage): Promise<void> {
  const { statusCode, body } = await request(webhook, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(payloadOf(message)),
    dispatcher: guardedDispatcher(),
    signal: AbortSignal.timeout(TIME_OUT_MS),
  });
  await body.dump();
  if (statusCode >= 300) throw new Error(`The Slack webhook answered ${statusCode}.`);
}

function payloadOf({ subject, text, link }: SlackMessage): object {
  const section = (content: object) => ({ type: "section", text: content });
  return {
    // Beside blocks, this is shown only in the notification.
    text: escaped(subject),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      section({ type: "plain_text", emoji: false, text: shorten(escaped(`${subject}\n${text}`), MAX_TEXT_LENGTH) }),
      section({ type: "mrkdwn", verbatim: true, text: `<${escaped(link)}|Open in Proofline>` }),
    ],
  };
}

/** Slack's three control characters. Without them, text can hold no disguised link and no `<!channel>`. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
