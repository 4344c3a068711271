import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { authOptions } from "@/app/_auth/options";
import { gitHubProvider, signInProviders } from "@/app/_auth/providers";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { anAccount, aPerson } from "@/test/accounts";
import { anInvitation } from "@/test/invitations";
import { listenOnLoopback } from "@/test/loopback";
import { jarOf, nextAuth, postForm, signInCookieAmong } from "@/test/next-auth";
import { startOidcProvider } from "@/test/oidc";
import { aStoredRun } from "@/test/stored-run";
import { call, cookieOf } from "@/test/web";

/** Follows the provider's redirects as a browser would, until one leads back to Proofline. */
async function returnFrom(address) {
  const jar = {};
  let url = new URL(address);
  while (url.origin !== config().url) {
    const cookie = Object.entries(jar).map((pair) => pair.join("="));
    const { headers } = await fetch(url, { redirect: "manual", headers: { cookie: cookie.join("; ") } });
    Object.assign(jar, jarOf(headers.getSetCookie()));
    url = new URL(headers.get("location"), url);
  }
  return Object.fromEntries(url.searchParams);
}

async function signInWith(id, { options = authOptions(), sameBrowser = true } = {}) {
  const begun = await postForm(`signin/${id}`, {}, options);
  const query = await returnFrom(begun.body.url);
  const cookies = sameBrowser ? jarOf(begun.cookies) : {};
  const ended = await nextAuth("GET", `callback/${id}`, { query, cookies, options });

  const headers = { cookie: signInCookieAmong(ended.cookies)?.split(";")[0] ?? "", origin: config().url };
  const send = (method, path, body) => call(null, method, path, body, headers);
  const me = await send("GET", "/me");
  return {
    send,
    account: me.status === 200 ? me.body : null,
    error: new URL(ended.location).searchParams.get("error"),
  };
}

test("no provider is offered until one is set up", () => {
  expect(signInProviders()).toEqual([]);
});

describe("OIDC", () => {
  let oidc;
  beforeAll(async () => {
    oidc = await startOidcProvider(config().url);
    config().oidc = oidc.settings;
  });
  afterEach(() => {
    config().invitationOnly = false;
  });
  afterAll(() => oidc.stop());

  const aVisitor = (email = anAccount().email) => ({ sub: randomUUID(), name: "Visitor", email, email_verified: true });
  function signIn(visitor, how) {
    oidc.visitor = visitor;
    return signInWith("oidc", how);
  }

  test("a newcomer gets a verified account, and is known again after their address changes there", async () => {
    const visitor = aVisitor();
    const { account } = await signIn({ ...visitor, email: visitor.email.toUpperCase() });

    expect(account).toMatchObject({
      email: visitor.email,
      name: "Visitor",
      verification: "verified",
      hasPassword: false,
    });
    expect(account.organisations).toMatchObject([{ role: "owner" }]);
    expect((await signIn({ ...visitor, email: anAccount().email })).account.id).toBe(account.id);
    expect((await call(null, "POST", "/tokens", { email: visitor.email, password: "", name: "x" })).status).toBe(401);
  });

  test.each([false, "false", undefined])("an address with email_verified %j opens no account", async (verified) => {
    const person = await aPerson();

    const refused = await signIn({ ...aVisitor(person.email), email_verified: verified });

    expect(refused).toMatchObject({ account: null, error: "unauthenticated" });
    expect((await call(person, "GET", "/me")).status).toBe(200);
  });

  test("a verified account is linked, and keeps its password and tokens", async () => {
    const person = await aPerson();
    await acrossOrganisations((tx) => tx.user.update({ where: { id: person.id }, data: { emailVerified: true } }));

    expect((await signIn(aVisitor(person.email))).account).toMatchObject({ id: person.id, hasPassword: true });
    expect((await call(person, "GET", "/me")).status).toBe(200);
  });

  test("whoever signed up with the address and never verified it loses every way in", async () => {
    const squatter = await aPerson();
    const wayBack = await anInvitation(squatter, anAccount().email, "owner");

    const { account, send } = await signIn(aVisitor(squatter.email));

    expect(account).toMatchObject({ id: squatter.id, verification: "verified", hasPassword: false });
    expect((await call(squatter, "GET", "/me")).status).toBe(401);
    expect((await call(null, "GET", "/me", undefined, { cookie: await cookieOf(squatter) })).status).toBe(401);
    expect((await call(null, "POST", "/tokens", squatter)).status).toBe(401);
    expect((await send("POST", `/invitations/${wayBack.token}/accept`)).status).toBe(404);
  });

  test("an answer that another browser asked for signs nobody in", async () => {
    expect(await signIn(aVisitor(), { sameBrowser: false })).toMatchObject({ account: null, error: "OAuthCallback" });
  });

  test("where signing up takes an invitation, so does a first visit", async () => {
    const [owner, visitor] = [await aPerson(), aVisitor()];
    config().invitationOnly = true;

    expect(await signIn(visitor)).toMatchObject({ account: null, error: "forbidden" });
    await anInvitation(owner, visitor.email);
    expect((await signIn(visitor)).account).toMatchObject({ email: visitor.email, organisations: [] });
  });

  test("a removed member is refused in their old tab, and again after signing in afresh", async () => {
    const [owner, visitor] = [await aPerson(), aVisitor()];
    const { token } = await anInvitation(owner, visitor.email);
    const oldTab = await signIn(visitor);
    expect((await oldTab.send("POST", `/invitations/${token}/accept`)).status).toBe(200);
    const checkpoint = await (await aStoredRun(owner.orgId)).add("checkpoint");

    await call(owner, "DELETE", `/orgs/${owner.orgId}/members/${oldTab.account.id}`);

    const newTab = await signIn(visitor);
    expect(newTab.account.organisations).toEqual([]);
    for (const { send } of [oldTab, newTab]) {
      expect((await send("POST", `/checkpoints/${checkpoint.id}/answers`, { decision: "approve" })).status).toBe(404);
    }
  });
});

describe("GitHub, by a stand-in that answers as its documentation says", () => {
  async function signIn(emails) {
    const answers = {
      "/login/oauth/access_token": { access_token: "made-up", token_type: "bearer" },
      "/user": { id: emails.length, login: "visitor", name: null, email: "public@example.com" },
      "/user/emails": emails,
    };
    const standIn = createServer((request, response) => {
      const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
      if (pathname.startsWith("/user") && request.headers.authorization !== "Bearer made-up") {
        return response.writeHead(401).end();
      }
      if (answers[pathname]) return response.end(JSON.stringify(answers[pathname]));
      const location = `${searchParams.get("redirect_uri")}?code=code&state=${searchParams.get("state")}`;
      response.writeHead(302, { location }).end();
    });
    const site = `http://${await listenOnLoopback(standIn)}`;
    const providers = [gitHubProvider({ clientId: "id", clientSecret: "secret" }, { site, api: site })];
    return signInWith("github", { options: { ...authOptions(), providers } });
  }

  test("the verified primary address is the account's", async () => {
    const { account } = await signIn([
      { email: "second@example.com", primary: false, verified: true },
      { email: "primary@example.com", primary: true, verified: true },
    ]);

    expect(account).toMatchObject({ name: "visitor", email: "primary@example.com" });
  });

  test("an unverified address is refused", async () => {
    const refused = await signIn([{ email: "claimed@example.com", primary: true, verified: false }]);

    expect(refused).toMatchObject({ account: null, error: "unauthenticated" });
  });
});
