import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { log } from "@/lib/platform/log";
import { anAccount, aPerson } from "@/test/accounts";
import { accept, anInvitation } from "@/test/invitations";
import { startMailServer } from "@/test/mail";
import { call, cookieOf } from "@/test/web";

const NEW_PASSWORD = "a new password";

let mailbox;
beforeAll(async () => {
  mailbox = await startMailServer();
  config().smtp = mailbox.smtp;
});
afterEach(() => {
  Object.assign(config(), { smtp: mailbox.smtp, verificationRequired: false, invitationOnly: false });
  vi.restoreAllMocks();
});
afterAll(() => mailbox.stop());

const mailedToken = async ({ email }, subject) => (await mailbox.next(email, subject)).link.split("/").at(-1);
const askForReset = ({ email }) => call(null, "POST", "/password-resets", { email });
const resetToken = (person) => askForReset(person).then(() => mailedToken(person, /Reset/));
const reset = (token) => call(null, "POST", "/password-resets/complete", { token, password: NEW_PASSWORD });
const verify = (person, token) => call(person, "POST", "/me/verification/complete", { token });
const signsIn = async (person, password) =>
  (await call(null, "POST", "/tokens", { ...person, password })).status === 201;
const withCookie = (cookie, method = "GET", path = "/me", body = undefined) =>
  call(null, method, path, body, { cookie, origin: config().url });

// It comes first, while there is no account.
test("where signing up takes an invitation, exactly one first account can be made", async () => {
  config().invitationOnly = true;

  const answers = await Promise.all([1, 2, 3].map(() => call(null, "POST", "/signup", anAccount())));

  expect(answers.map(({ status }) => status).sort()).toEqual([201, 403, 403]);
});

describe("resetting a password", () => {
  test("works once, verifies the address, and ends sign-ins, tokens and other links", async () => {
    const person = await aPerson();
    const [token, other] = [await resetToken(person), await resetToken(person)];
    expect(JSON.stringify(await acrossOrganisations((tx) => tx.accountLink.findMany()))).not.toContain(token);

    const answers = await Promise.all([reset(token), reset(token), reset(other)]);

    expect(answers.map(({ status }) => status).sort()).toEqual([204, 404, 404]);
    expect([await signsIn(person, person.password), await signsIn(person, NEW_PASSWORD)]).toEqual([false, true]);
    expect((await withCookie(await cookieOf(person))).status).toBe(401);
    expect((await call(person, "GET", "/me")).status).toBe(401);
    const user = await acrossOrganisations((tx) => tx.user.findUnique({ where: { id: person.id } }));
    expect(user.emailVerified).toBe(true);
  });

  test("takes no expired link, and no link that was made to verify", async () => {
    const person = await aPerson();
    expect((await reset(await mailedToken(person, /Verify/))).status).toBe(404);

    const token = await resetToken(person);
    await acrossOrganisations((tx) => tx.accountLink.updateMany({ data: { expiresAt: new Date() } }));
    expect((await reset(token)).status).toBe(404);
  });

  test("is answered and limited alike, whether or not the address has an account", async () => {
    for (const account of [await aPerson(), anAccount()]) {
      for (let count = 0; count < 5; count++) {
        expect(await askForReset(account)).toMatchObject({ status: 204, body: undefined });
      }
      expect((await askForReset(account)).status).toBe(429);
    }
  });

  test("with no mail server puts the link in the log", async () => {
    const person = await aPerson();
    config().smtp = null;
    const logged = new Promise((resolve) =>
      vi.spyOn(log, "warn").mockImplementation((fields) => fields.to === person.email && resolve(fields.lines)),
    );

    expect((await askForReset(person)).body).toBeUndefined();
    const link = (await logged).find((line) => line.startsWith(config().url));
    expect((await reset(link.split("/").at(-1))).status).toBe(204);
  });
});

test("a mail server that never answers holds up no request", async () => {
  const sockets = [];
  const silent = createServer((socket) => sockets.push(socket));
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  config().smtp = { ...mailbox.smtp, url: `smtp://127.0.0.1:${silent.address().port}` };
  const failures = vi.spyOn(log, "error").mockImplementation(() => undefined);

  const person = await aPerson();
  await anInvitation(person, anAccount().email);
  expect((await askForReset(person)).status).toBe(204);
  expect((await call(person, "POST", "/me/verification")).status).toBe(204);

  await vi.waitFor(() => expect(sockets).toHaveLength(4), 10_000);
  expect(failures).not.toHaveBeenCalled();
  for (const socket of sockets) socket.end("421 Going away\r\n");
  await vi.waitFor(() => expect(failures).toHaveBeenCalledTimes(4), 10_000);
});

test("changing a password takes the current one, ends other sign-ins and reset links, and keeps this sign-in", async () => {
  const person = await aPerson();
  const [cookie, link] = [await cookieOf(person), await resetToken(person)];
  const change = (currentPassword) =>
    withCookie(cookie, "PUT", "/me/password", { currentPassword, password: NEW_PASSWORD });

  expect((await change("wrong")).status).toBe(400);
  const renewed = (await change(person.password)).headers.get("set-cookie");

  expect(renewed).toMatch(/HttpOnly/);
  expect([(await withCookie(cookie)).status, (await withCookie(renewed.split(";")[0])).status]).toEqual([401, 200]);
  expect([await signsIn(person, person.password), await signsIn(person, NEW_PASSWORD)]).toEqual([false, true]);
  expect((await reset(link)).status).toBe(404);
  expect((await call(person, "GET", "/me")).status).toBe(200);
});

describe("verifying an address", () => {
  test("takes the mailed link and its own account, once", async () => {
    const [person, other] = [await aPerson(), await aPerson()];
    const token = await mailedToken(person, /Verify/);

    expect([(await verify(null, token)).status, (await verify(other, token)).status]).toEqual([401, 403]);
    expect([(await verify(person, token)).status, (await verify(person, token)).status]).toEqual([204, 404]);
    expect((await call(person, "GET", "/me")).body.verification).toBe("verified");
  });

  test("can be asked for again, but not without end", async () => {
    const person = await aPerson();
    const statuses = [];
    for (let count = 0; count < 6; count++) statuses.push((await call(person, "POST", "/me/verification")).status);

    expect(statuses).toEqual([204, 204, 204, 204, 204, 429]);
  });

  test("comes before any work where the operator requires it", async () => {
    const [owner, person] = [await aPerson(), await aPerson()];
    const invitation = await anInvitation(owner, person.email);
    config().verificationRequired = true;
    const work = async () => [
      (await call(person, "GET", `/orgs/${person.orgId}`)).status,
      (await call(person, "POST", "/orgs", { name: "New" })).status,
      (await accept(person, invitation)).status,
    ];

    expect((await call(person, "GET", "/me")).body.verification).toBe("required");
    expect(await work()).toEqual([403, 403, 403]);
    await verify(person, await mailedToken(person, /Verify/));
    expect(await work()).toEqual([200, 201, 200]);
  });
});
