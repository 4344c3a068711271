import { beforeAll, describe, expect, test } from "vitest";
import { aMember, aPerson, aProject, aProvider } from "@/test/accounts";
import { call } from "@/test/web";

/** Method, path, the weakest role that may, and a valid body. */
const TENANT_ROUTES = [
  ["GET", "/orgs/ORG", "viewer"],
  ["PATCH", "/orgs/ORG", "admin", { name: "Renamed" }],
  ["GET", "/orgs/ORG/providers", "viewer"],
  ["PUT", "/orgs/ORG/providers/openai", "admin", { apiKey: "made-up-key" }],
  ["PUT", "/orgs/ORG/providers/anthropic/models", "admin", {}],
  ["DELETE", "/orgs/ORG/providers/google", "admin"],
  ["GET", "/orgs/ORG/projects", "viewer"],
  ["POST", "/orgs/ORG/projects", "member", { name: "New" }],
  ["GET", "/projects/PROJECT", "viewer"],
  ["PATCH", "/projects/PROJECT", "admin", { name: "Renamed" }],
  ["GET", "/projects/PROJECT/files", "viewer"],
];
const PERSONAL_ROUTES = [
  ["GET", "/me"],
  ["GET", "/tokens"],
  ["POST", "/tokens", { name: "Laptop" }],
  ["DELETE", "/tokens/tok_1"],
  ["POST", "/orgs", { name: "New" }],
];
const ROLES = ["viewer", "member", "admin", "owner"];

let people, stranger, ids;

beforeAll(async () => {
  const owner = await aPerson();
  people = { owner };
  for (const role of ["viewer", "member", "admin"]) people[role] = await aMember(owner.orgId, role);
  stranger = await aPerson();
  await aProvider(owner, "anthropic");
  ids = { ORG: owner.orgId, PROJECT: (await aProject(owner)).id };
});

describe.each(TENANT_ROUTES)("%s %s", (method, path, weakest, body) => {
  const send = (person, id) =>
    call(
      person,
      method,
      path.replace(/ORG|PROJECT/, (name) => id ?? ids[name]),
      body,
    );

  test("refuses someone who is signed out", async () => {
    expect((await send(null)).status).toBe(401);
  });

  test("answers a stranger exactly as it does for an id that does not exist", async () => {
    const [theirs, missing] = [await send(stranger), await send(stranger, "missing")];

    expect([theirs.status, missing.status]).toEqual([404, 404]);
    expect(theirs.body).toEqual(missing.body);
  });

  test(`is open to a ${weakest} and above, and forbidden below`, async () => {
    for (const role of ROLES) {
      const { status } = await send(people[role]);
      if (ROLES.indexOf(role) < ROLES.indexOf(weakest)) expect(status, role).toBe(403);
      else expect(status, role).toBeOneOf([200, 201, 204]);
    }
  });
});

test.each(PERSONAL_ROUTES)("%s %s refuses someone who is signed out or has a wrong token", async (...request) => {
  expect((await call(null, ...request)).status).toBe(401);
  expect((await call({ token: "plt_wrong" }, ...request)).status).toBe(401);
});
