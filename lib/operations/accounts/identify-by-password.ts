import type { Credentials } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { rateLimit } from "@/lib/platform/rate-limit";
import type { SignIn } from "../access";
import { passwordMatches } from "./passwords";

// Counted by email address, with or without an account: a guesser can claim any network address, but not another target.
const guesses = rateLimit({
  name: "password",
  attempts: 10,
  perSeconds: 5 * 60,
  refusal: "There have been too many wrong passwords for this email address.",
});

export async function identifyByPassword({ email, password }: Credentials): Promise<SignIn> {
  // Taken first and given back after, so that guesses sent all at once are counted too.
  await guesses.take(email);
  const user = await acrossOrganisations((tx) => tx.user.findUnique({ where: { email } }));
  const matches = await passwordMatches(password, user?.passwordHash ?? undefined);
  if (!user || !matches) throw new AppError("unauthenticated", "The email address or the password is wrong.");

  await guesses.giveBack(email);
  return { id: user.id, name: user.name, sessionVersion: user.sessionVersion };
}
