import type { PasswordChange } from "@/lib/contracts/accounts";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor, SignIn } from "../access";
import { announceAccessChange } from "../access-changes";
import { getAccount } from "./get-account";
import { identifyByPassword } from "./identify-by-password";
import { hashPassword } from "./passwords";

const wrongPassword = () => new AppError("invalid", "The current password is wrong.");

/** Ends every sign-in, and returns one that the caller can go on with. Personal tokens stay. */
export async function changePassword(actor: Actor, { currentPassword, password }: PasswordChange): Promise<SignIn> {
  const { email } = await getAccount(actor);
  const { sessionVersion } = await identifyByPassword({ email, password: currentPassword }).catch((error: unknown) => {
    throw isAppError(error) && error.code === "unauthenticated" ? wrongPassword() : error;
  });

  const data = { passwordHash: await hashPassword(password), sessionVersion: sessionVersion + 1 };
  await acrossOrganisations(async (tx) => {
    // A reset that came in between must not be undone by the password that it replaced.
    const { count } = await tx.user.updateMany({ where: { id: actor.id, sessionVersion }, data });
    if (count === 0) throw wrongPassword();
    await tx.accountLink.deleteMany({ where: { userId: actor.id, purpose: "reset" } });
  });
  announceAccessChange(actor.id);
  return { ...actor, sessionVersion: data.sessionVersion };
}
