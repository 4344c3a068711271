import { beforeAll, describe, expect, test } from "vitest";
import { createToken } from "@/lib/operations/tokens/create-token";
import { config } from "@/lib/platform/config";
import { aMember, anOrganisation, aPerson } from "@/test/accounts";
import { furnish, MCP_ROUTES, OPEN_ROUTES, PERSONAL_ROUTES, SIGN_IN_ROUTES, TENANT_ROUTES } from "@/test/route-table";
import { aStoredRun } from "@/test/stored-run";
import { handle, routeOf, routes } from "@/test/web";

const ROLES = ["viewer", "member", "admin", "owner"];
const V1 = "/api/v1";

/** For each role, a person who holds it and the ids of their own organisation. */
const seats = {};
let stranger;
/** Tokens of the owner, each with one limit. */
const limited = {};

beforeAll(async () => {
  for (const role of ROLES) {
    const owner = await aPerson();
    seats[role] = { ids: await furnish(owner), person: await aMember(owner.orgId, role) };
  }
  stranger = await aPerson();

  const { person } = seats.owner;
  limited.elsewhere = await createToken(person, { name: "Limited", orgId: (await anOrganisation(person)).id });
  limited.reading = await createToken(person, { name: "Limited", readOnly: true });
  limited.expiring = await createToken(person, { name: "Limited", expiresAt: "2999-01-01T00:00:00Z" });
}, 120_000);

/** Reads only a refusal's body, since a stream has no end. */
async function send(person, method, path, body, ids = {}) {
  const response = await handle(
    new Request(config().url + path.replace(/\b[A-Z_]{3,}\b/g, (name) => ids[name] ?? "missing"), {
      method,
      body: JSON.stringify(typeof body === "function" ? body(ids) : body),
      headers: person ? { authorization: `Bearer ${person.token}` } : {},
    }),
  );
  return { status: response.status, refusal: await (response.ok ? response.body?.cancel() : response.text()) };
}

test("every method of every route is in the table", async () => {
  const listed = [
    ...[...TENANT_ROUTES, ...PERSONAL_ROUTES].map(([method, path]) => [method, V1 + path]),
    ...OPEN_ROUTES,
    ...MCP_ROUTES,
    ...SIGN_IN_ROUTES,
  ].map(([method, path]) => `${method} ${routeOf(path.split("?")[0])?.path}`);

  const served = [];
  for (const { path, load } of routes.filter((route) => route.path.startsWith("/api/"))) {
    const methods = Object.keys(await load()).filter((name) => /^[A-Z]+$/.test(name));
    served.push(...methods.map((method) => `${method} ${path}`));
  }
  expect([...new Set(listed)].sort()).toEqual(served.sort());
});

test("a run of one's own opens no door to another run's evidence or phases", async () => {
  const { person, ids } = seats.viewer;
  const own = await aStoredRun(stranger.orgId);

  for (const part of ["evidence/EVIDENCE", "phases/PHASE"]) {
    expect((await send(stranger, "GET", `${V1}/runs/${own.runId}/${part}`, undefined, ids)).status).toBe(404);
    expect((await send(person, "GET", `${V1}/runs/RUN/${part}`, undefined, ids)).status).toBe(404);
  }
});

describe.each(OPEN_ROUTES)("%s %s", (method, path, answer, body) => {
  test("is the same for everyone", async () => {
    for (const person of [null, stranger, ...ROLES.map((role) => seats[role].person)]) {
      expect((await send(person, method, path, body)).status).toBe(answer);
    }
  });
});

describe.each(PERSONAL_ROUTES)("%s %s", (method, path, answer, body) => {
  test("is for anyone who is signed in, and nobody else", async () => {
    for (const nobody of [null, { token: "plt_wrong" }]) {
      expect((await send(nobody, method, V1 + path, body)).status).toBe(401);
    }
    for (const person of [stranger, ...ROLES.map((role) => seats[role].person)]) {
      expect((await send(person, method, V1 + path, body)).status).toBe(answer);
    }
  });

  test("is closed to a token with any limit, unless it only says whose the token is", async () => {
    for (const token of Object.values(limited)) {
      expect((await send(token, method, V1 + path, body)).status).toBe(`${method} ${path}` === "GET /me" ? 200 : 403);
    }
  });
});

describe.each(TENANT_ROUTES)("%s %s", (method, path, weakest, answer, body) => {
  const sendAs = (person, ids) => send(person, method, V1 + path, body, ids);

  test("refuses someone who is signed out, and answers a stranger as for an id that does not exist", async () => {
    const { ids } = seats.viewer;
    const theirs = await sendAs(stranger, ids);

    expect((await sendAs(null, ids)).status).toBe(401);
    expect(theirs.status).toBe(404);
    expect(await sendAs(stranger, { ...ids, [/[A-Z_]{3,}/.exec(path)[0]]: "missing" })).toEqual(theirs);
  });

  test("does not exist for another organisation's token, and lets a read-only token only read", async () => {
    const { ids } = seats.owner;

    expect(await sendAs(limited.elsewhere, ids)).toEqual(await sendAs(stranger, ids));
    expect((await sendAs(limited.reading, ids)).status).toBe(method === "GET" ? answer : 403);
  });

  test(`is open to the role ${weakest} and those above, and forbidden below`, async () => {
    for (const role of ROLES) {
      const { status, refusal } = await sendAs(seats[role].person, seats[role].ids);
      expect(status, `${role}: ${refusal}`).toBe(ROLES.indexOf(role) < ROLES.indexOf(weakest) ? 403 : answer);
    }
  });
});
