import { randomUUID } from "node:crypto";
import type { ProviderKey } from "@/lib/contracts/organisations";
import type { MemberRole, Vendor } from "@/lib/contracts/words";
import { signUp } from "@/lib/operations/accounts/sign-up";
import { createOrganisation } from "@/lib/operations/organisations/create-organisation";
import { createProject } from "@/lib/operations/projects/create-project";
import { setProvider } from "@/lib/operations/providers/set-provider";
import { createToken } from "@/lib/operations/tokens/create-token";
import { inOrganisation } from "@/lib/platform/database/transactions";

type Person = Awaited<ReturnType<typeof aPerson>>;

export function anAccount(name = "Tester") {
  return { name, email: `${randomUUID()}@example.com`, password: `pw-${randomUUID()}` };
}

/** An `Actor` with a personal token, who owns the organisation `orgId`. */
export async function aPerson(name?: string) {
  const account = anAccount(name);
  const person = { ...account, ...(await signUp(account)) };
  return { ...person, token: (await createToken(person, { name: "Tests" })).token };
}

/** A person with this role in an organisation that exists already. */
export async function aMember(orgId: string, role: MemberRole): Promise<Person> {
  const person = await aPerson();
  await inOrganisation(orgId, (tx) => tx.member.create({ data: { orgId, userId: person.id, role } }));
  return { ...person, orgId };
}

export function anOrganisation(owner: Person, name = "Another organisation") {
  return createOrganisation(owner, { name });
}

/** Returns the key as it was given. */
export async function aProvider(admin: Person, vendor: Vendor = "anthropic", given: Partial<ProviderKey> = {}) {
  const key = { apiKey: `made-up-${randomUUID()}`, ...given };
  await setProvider(admin, admin.orgId, vendor, key);
  return key;
}

/** With an empty repository. */
export function aProject(member: Person, name = "Project") {
  return createProject(member, member.orgId, { name });
}
