import { describe, expect, test } from "vitest";
import { acrossOrganisations } from "@/lib/platform/database/transactions";
import { anAccount, aPerson } from "@/test/accounts";
import { call } from "@/test/web";

const signUp = (account) => call(null, "POST", "/signup", account);
const askForToken = (account, headers) => call(null, "POST", "/tokens", account, headers);
const statuses = async (count, send) =>
  (await Promise.all(Array.from({ length: count }, (_, index) => send(index)))).map(({ status }) => status).sort();

describe("signing up", () => {
  test("makes an account that owns its first organisation", async () => {
    const account = anAccount("Tester");
    const { status, body } = await signUp(account);
    const me = await call((await askForToken(account)).body, "GET", "/me");

    expect(status).toBe(201);
    expect(me.body).toEqual({
      id: body.id,
      name: "Tester",
      verification: "unverified",
      hasPassword: true,
      email: account.email,
      organisations: [{ id: body.orgId, name: "Tester's organisation", role: "owner" }],
      token: { orgId: null, readOnly: false, expiresAt: null },
    });
  });

  test("gives an address to one account, however it is spelt and however close the race", async () => {
    const account = anAccount();
    const spellings = [account.email, account.email.toUpperCase(), ` ${account.email} `];
    const countOrganisations = () => acrossOrganisations((tx) => tx.organisation.count());
    const before = await countOrganisations();

    expect(await statuses(3, (index) => signUp({ ...account, email: spellings[index] }))).toEqual([201, 409, 409]);
    expect(await countOrganisations()).toBe(before + 1);
  });

  test("names every field that is wrong", async () => {
    const { body } = await signUp({ name: "Tester", email: "nobody", password: "short" });

    expect(body.error.message).toBe("email: That is not an email address. password: Use at least 10 characters.");
  });

  test("has room for twenty people at once", async () => {
    expect(await statuses(20, () => signUp(anAccount()))).toEqual(Array(20).fill(201));
  });
});

describe("a password", () => {
  test("matches however its accents were typed", async () => {
    const account = { ...anAccount(), password: "crème brûlée".normalize("NFC") };
    await signUp(account);

    expect((await askForToken({ ...account, password: account.password.normalize("NFD") })).status).toBe(201);
  });

  test("that is wrong gets the same answer as an unknown address", async () => {
    const wrong = await askForToken({ ...(await aPerson()), password: "wrong" });
    const unknown = await askForToken(anAccount());

    expect([wrong.status, wrong.body]).toEqual([401, unknown.body]);
  });

  test("can be guessed ten times, wherever the guesses claim to come from", async () => {
    const [person, other] = [await aPerson(), await aPerson()];
    const guess = (index) => askForToken({ ...person, password: "wrong" }, { "x-forwarded-for": `192.0.2.${index}` });

    expect(await statuses(12, guess)).toEqual([...Array(10).fill(401), 429, 429]);
    const refused = await askForToken(person);
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await askForToken(other)).status).toBe(201);
    expect((await call(person, "GET", "/me")).status).toBe(200);
  });

  test("that is right never uses up the attempts", async () => {
    const person = await aPerson();

    for (let count = 0; count < 12; count++) expect((await askForToken(person)).status).toBe(201);
  });
});

describe("a personal token", () => {
  test("is listed without its secret, shows that it was used, and stops working once deleted", async () => {
    const person = await aPerson();
    const { body: laptop } = await call(person, "POST", "/tokens", { name: "Laptop" });
    const listed = async () => (await call(person, "GET", "/tokens")).body.tokens.find(({ id }) => id === laptop.id);

    expect(await listed()).toEqual({
      id: laptop.id,
      name: "Laptop",
      createdAt: expect.any(String),
      lastUsedAt: null,
      orgId: null,
      readOnly: false,
      expiresAt: null,
    });
    await call(laptop, "GET", "/me");
    expect((await listed()).lastUsedAt).toEqual(expect.any(String));

    expect((await call(person, "DELETE", `/tokens/${laptop.id}`)).status).toBe(204);
    expect((await call(laptop, "GET", "/me")).status).toBe(401);
  });

  test("cannot be seen or deleted by anyone else", async () => {
    const [person, stranger] = [await aPerson(), await aPerson()];
    const [{ id }] = (await call(person, "GET", "/tokens")).body.tokens;

    expect(JSON.stringify((await call(stranger, "GET", "/tokens")).body)).not.toContain(id);
    expect((await call(stranger, "DELETE", `/tokens/${id}`)).status).toBe(404);
    expect((await call(person, "GET", "/me")).status).toBe(200);
  });

  test("lets a script poll as often as it likes", async () => {
    const person = await aPerson();

    expect(await statuses(100, () => call(person, "GET", "/me"))).toEqual(Array(100).fill(200));
  });
});

test("the database holds only hashes of passwords and tokens", async () => {
  const { id, password, token } = await aPerson();
  const user = await acrossOrganisations((tx) => tx.user.findUnique({ where: { id }, include: { tokens: true } }));

  expect(user.passwordHash).toMatch(/^\$argon2id\$/);
  expect(JSON.stringify(user)).not.toContain(password);
  expect(JSON.stringify(user)).not.toContain(token.slice(-20));
  expect((await call({ token: user.tokens[0].hash }, "GET", "/me")).status).toBe(401);
});

test("a change to an organisation keeps what it does not name, and lifts a limit that its budget leaves out", async () => {
  const person = await aPerson();
  const { id } = (await call(person, "POST", "/orgs", { name: "Team" })).body;
  const change = async (body) => (await call(person, "PATCH", `/orgs/${id}`, body)).body;

  await change({ monthlyBudget: { usd: 50, tokens: 1e10 } });
  expect(await change({ name: "Renamed" })).toEqual({
    id,
    name: "Renamed",
    role: "owner",
    monthlyBudget: { usd: 50, tokens: 1e10 },
    monthlyUsage: { usd: 0, tokens: 0 },
  });
  expect(await change({ monthlyBudget: { usd: 20 } })).toMatchObject({
    name: "Renamed",
    monthlyBudget: { usd: 20, tokens: null },
  });
});
