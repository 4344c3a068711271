import type { ResetRequest } from "@/lib/contracts/accounts";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { rateLimit } from "@/lib/platform/rate-limit";
import { mailLink } from "./links";

const requests = rateLimit({
  name: "password-reset",
  attempts: 5,
  perSeconds: 3600,
  refusal: "Too many links have been asked for this email address.",
});

/** Neither the answer, nor the limit, nor the time taken tells whether the address has an account. */
export async function requestPasswordReset({ email }: ResetRequest): Promise<void> {
  await requests.take(email);
  acrossOrganisations((tx) => tx.user.findUnique({ where: { email } }))
    .then((user) => user && mailLink("reset", user))
    .catch((error: unknown) => log.error({ err: error }, "A link to reset a password could not be made"));
}
