import { expect } from "vitest";
import { call } from "./web";

/** The invitation as the API answers it. */
export async function anInvitation(inviter, email: string, role = "member", more = {}) {
  const { status, body } = await call(inviter, "POST", `/orgs/${inviter.orgId}/invitations`, { email, role, ...more });
  expect(status, body.error?.message).toBe(201);
  return body;
}

export const accept = (person, { token }) => call(person, "POST", `/invitations/${token}/accept`);

/** Undefined for someone who is not a member. */
export async function roleIn(orgId: string, person) {
  return (await call(person, "GET", "/me")).body.organisations.find(({ id }) => id === orgId)?.role;
}
