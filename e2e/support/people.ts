import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { createApi } from "@/lib/client/api";

export function anAccount(name = "Tester") {
  return { name, email: `${randomUUID()}@example.com`, password: `pw-${randomUUID()}` };
}

/** A new account that owns the organisation `orgId` and is signed in on `page`. `api` calls with its token. */
export async function signedIn(page, baseUrl, name?) {
  const account = anAccount(name);
  const visitor = createApi({ baseUrl });
  const { id, orgId } = await visitor.signUp(account);
  const { token } = await visitor.createToken({ ...account, name: "Tests" });

  // The page shares its cookies with `page.request`.
  const { csrfToken } = await (await page.request.get(`${baseUrl}/api/auth/csrf`)).json();
  const form = { csrfToken, email: account.email, password: account.password, json: "true" };
  await expect(await page.request.post(`${baseUrl}/api/auth/callback/credentials`, { form })).toBeOK();

  return { ...account, id, orgId, token, page, api: createApi({ baseUrl, token }) };
}

/** Brings `person` into the organisation of `owner` by an invitation. */
export async function join(person, owner, role) {
  const { token } = await owner.api.invite(owner.orgId, { email: person.email, role });
  await person.api.acceptInvitation(token);
  return { ...person, orgId: owner.orgId };
}
