import type { AccountView } from "@/lib/contracts/accounts";
import { memberRoleSchema } from "@/lib/contracts/words";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";
import { limitsOf, reaches } from "../tokens/limits";
import { verificationOf } from "./verification";

/** Organisations come in the order in which the person joined them. */
export async function getAccount(actor: Actor): Promise<AccountView> {
  const { members, emailVerified, passwordHash, ...person } = await acrossOrganisations((tx) =>
    tx.user.findUniqueOrThrow({
      where: { id: actor.id },
      select: {
        id: true,
        name: true,
        email: true,
        emailVerified: true,
        passwordHash: true,
        members: {
          select: { role: true, organisation: { select: { id: true, name: true } } },
          orderBy: { createdAt: "asc" },
        },
      },
    }),
  );
  const reached = members.filter(({ organisation }) => reaches(actor, organisation.id));
  const organisations = reached.map(({ organisation, role }) => ({
    ...organisation,
    role: memberRoleSchema.parse(role),
  }));
  return {
    ...person,
    verification: verificationOf(emailVerified),
    hasPassword: passwordHash !== null,
    organisations,
    token: actor.token ? limitsOf(actor.token) : null,
  };
}
