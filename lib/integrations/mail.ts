import { createTransport } from "nodemailer";
import { oneLine } from "@/lib/core/text";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";

export interface Mail {
  /** One address. */
  to: string;
  subject: string;
  /** Plain text, so that nothing that a person or an agent wrote becomes markup. */
  text: string;
}

const TIME_OUTS = { dnsTimeout: 10_000, connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 20_000 };

/** Rejects if the server refuses the mail or falls silent. With no server set, the operator's log gets the mail. */
export async function sendMail({ to, subject, text }: Mail): Promise<void> {
  const { smtp } = config();
  // Line by line, so that a link can be copied out of the JSON.
  if (!smtp)
    return log.warn({ to, subject, lines: text.split("\n") }, "SMTP_URL is not set, so this mail is only logged");

  await createTransport({ url: smtp.url, ...TIME_OUTS }).sendMail({
    from: smtp.from,
    to: { name: "", address: to },
    subject: oneLine(subject, 200),
    text,
    // Keeps out-of-office replies from coming back.
    headers: { "Auto-Submitted": "auto-generated" },
  });
}

/** For a request, which must not wait for a mail server. A failure is logged, and the person can ask again. */
export function sendMailInBackground(mail: Mail): void {
  sendMail(mail).catch((error: unknown) => log.error({ err: error, to: mail.to }, "A mail could not be sent"));
}
