import type { SignUp } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { shorten } from "@/lib/core/text";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { newId } from "@/lib/platform/ids";
import { rateLimit } from "@/lib/platform/rate-limit";
import { insertOrganisation } from "../organisations/insert-organisation";
import { hashPassword } from "./passwords";

// One count for the whole service: a caller's address is known only from a header that the caller can write.
const signUps = rateLimit({
  name: "sign-up",
  attempts: 120,
  perSeconds: 60,
  refusal: "Too many people are signing up at once.",
});

/** Also makes the person's first organisation. */
export async function signUp({ name, email, password }: SignUp): Promise<{ id: string; orgId: string }> {
  await signUps.take("everyone");
  const user = { id: newId("usr"), name, email, passwordHash: await hashPassword(password) };
  const orgId = newId("org");

  await inOrganisation(orgId, async (tx) => {
    const { count } = await tx.user.createMany({ data: user, skipDuplicates: true });
    if (count === 0) throw new AppError("conflict", "There is already an account with this email address. Sign in.");
    await insertOrganisation(tx, { id: orgId, name: `${shorten(name, 80)}'s organisation`, ownerId: user.id });
  });
  return { id: user.id, orgId };
}
