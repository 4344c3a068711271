import { AppError } from "@/lib/contracts/errors";
import { counted } from "@/lib/core/text";
import { sendMailInBackground } from "@/lib/integrations/mail";
import { config } from "@/lib/platform/config";
import { acrossOrganisations, type Transaction } from "@/lib/platform/database/transactions";
import { hashToken, newLinkToken } from "../tokens/token-secret";

const LINKS = {
  reset: {
    page: "/reset-password",
    hours: 1,
    subject: "Reset your Proofline password",
    opening: "Choose a new password for your Proofline account here:",
  },
  verify: {
    page: "/verify-email",
    hours: 24,
    subject: "Verify your address for Proofline",
    opening: "Confirm here that this address is yours:",
  },
};

type Purpose = keyof typeof LINKS;

interface Holder {
  id: string;
  email: string;
}

/** The token leaves only in the mail. Earlier links stay good, or a stranger could void them by asking for more. */
export async function mailLink(purpose: Purpose, { id: userId, email }: Holder): Promise<void> {
  const { page, hours, subject, opening } = LINKS[purpose];
  const token = newLinkToken();
  const expiresAt = new Date(Date.now() + hours * 3_600_000);
  await acrossOrganisations(async (tx) => {
    await tx.accountLink.deleteMany({ where: { userId, expiresAt: { lte: new Date() } } });
    await tx.accountLink.create({ data: { hash: hashToken(token), userId, purpose, expiresAt } });
  });

  const closing = `The link works once, for ${counted(hours, "hour")}. If you did not ask for it, ignore this mail.`;
  sendMailInBackground({
    to: email,
    subject,
    text: [opening, `${config().url}${page}/${token}`, closing].join("\n\n"),
  });
}

/** Whose link this is, while it is good. Looking spends nothing. */
export function holderOfLink(purpose: Purpose, token: string): Promise<Holder | null> {
  const live = { hash: hashToken(token), purpose, expiresAt: { gt: new Date() } };
  return acrossOrganisations((tx) =>
    tx.user.findFirst({ where: { links: { some: live } }, select: { id: true, email: true } }),
  );
}

/** Of two requests with one link, only one gets past this. The holder's other links for the purpose end with it. */
export async function spendLink(tx: Transaction, purpose: Purpose, token: string, userId: string): Promise<void> {
  // Two different links of one holder would otherwise deadlock, each deleting the other.
  await tx.$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
  if ((await tx.accountLink.deleteMany({ where: { hash: hashToken(token) } })).count === 0) throw deadLink();
  await tx.accountLink.deleteMany({ where: { userId, purpose } });
}

export function deadLink(): AppError {
  return new AppError("not_found", "This link has expired or has been used. Ask for a new one.");
}
