import { EventEmitter, once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/**
 * A real SMTP server on loopback. Point this process at it with `config().smtp = server.smtp`, and another with
 * `server.environment`. While `refusing` is set, it answers every mail with a temporary failure.
 */
export async function startMailServer() {
  const arrivals = new EventEmitter().setMaxListeners(0);
  const taken = new Set();
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    async onData(stream, { envelope }, done) {
      const { subject, text = "", html, headers } = await simpleParser(stream);
      if (mailbox.refusing) return done(Object.assign(new Error("Try again later"), { responseCode: 451 }));
      const to = envelope.rcptTo.map(({ address }) => address).join();
      mailbox.mails.push({ to, subject, text, html, headers, link: /^https?:\/\/\S+$/m.exec(text)?.[0] });
      arrivals.emit("mail");
      done();
    },
  });
  // A client that hangs up is no fault of the test's.
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");

  const smtp = { url: `smtp://127.0.0.1:${server.server.address().port}`, from: "Proofline <proofline@example.com>" };
  const mailbox = {
    smtp,
    environment: { SMTP_URL: smtp.url, PROOFLINE_MAIL_FROM: smtp.from },
    mails: [],
    refusing: false,
    /** Waits for a mail to this address that no earlier call has returned. */
    async next(to: string, subject = /./) {
      for (;;) {
        const mail = mailbox.mails.find((each) => each.to === to && subject.test(each.subject) && !taken.has(each));
        if (mail) return taken.add(mail) && mail;
        await once(arrivals, "mail");
      }
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
  return mailbox;
}
