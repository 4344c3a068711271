import { beforeEach, expect, test } from "vitest";
import { providerViewSchema } from "@/lib/contracts/organisations";
import { loadProvider } from "@/lib/engine/providers";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aPerson } from "@/test/accounts";
import { call } from "@/test/web";

const apiKey = "made-up-key-0123456789";
const strong = { model: "house-model", price: { input: 1, output: 2 } };

let admin;
beforeEach(async () => {
  admin = await aPerson();
  config().privateHosts = [];
});

const send = (method, path, body) => call(admin, method, `/orgs/${admin.orgId}/providers${path}`, body);
const storedRow = () => inOrganisation(admin.orgId, (tx) => tx.provider.findFirst());

test("every vendor is listed with priced default models before it has a key", async () => {
  const providers = providerViewSchema.array().parse((await send("GET", "")).body.providers);

  expect(providers.map(({ vendor }) => vendor)).toEqual(["anthropic", "openai", "google"]);
  for (const { key, models } of providers) {
    expect(key).toBeNull();
    for (const model of Object.values(models))
      expect(model).toMatchObject({ custom: false, price: expect.any(Object) });
  }
});

test("a key is stored encrypted and reaches the worker, but is never read back", async () => {
  const answer = await send("PUT", "/openai", { apiKey: ` ${apiKey}\n`, baseUrl: "https://models.example/openai/" });
  const row = await storedRow();

  expect(answer.body.key).toMatchObject({ lastFour: "6789", baseUrl: "https://models.example/openai" });
  expect(JSON.stringify([answer.body, (await send("GET", "")).body, row])).not.toContain(apiKey);
  expect(Buffer.from(row.sealedKey, "base64").includes(apiKey)).toBe(false);
  expect(await loadProvider(admin.orgId, "openai")).toEqual({
    vendor: "openai",
    apiKey,
    baseUrl: "https://models.example/openai",
    models: {},
  });
});

test("no part of a short key is shown", async () => {
  expect((await send("PUT", "/openai", { apiKey: "1234" })).body.key.lastFour).toBe("");
});

test("a stored key is of no use in another organisation's row", async () => {
  await send("PUT", "/openai", { apiKey });
  const [row, { orgId }] = [await storedRow(), await aPerson()];
  await inOrganisation(orgId, (tx) => tx.provider.create({ data: { ...row, orgId } }));

  await expect(loadProvider(orgId, "openai")).rejects.toThrow(/cannot be decrypted/);
});

test("replacing a key keeps the chosen models, but not the old address", async () => {
  await send("PUT", "/google", { apiKey, baseUrl: "https://models.example" });
  await send("PUT", "/google/models", { strong });
  const { body } = await send("PUT", "/google", { apiKey: "another-made-up-key" });

  expect(body.models).toMatchObject({ strong: { ...strong, custom: true }, fast: { custom: false } });
  expect(await loadProvider(admin.orgId, "google")).toMatchObject({ baseUrl: null, models: { strong } });
});

test("a deleted key is gone, and models cannot be chosen without one", async () => {
  await send("PUT", "/google", { apiKey });
  await send("DELETE", "/google");

  expect(await loadProvider(admin.orgId, "google")).toBeNull();
  expect((await send("PUT", "/google/models", { strong })).status).toBe(409);
});

test.each([
  ["https://user:secret@models.example", /user name and password/],
  ["https://models.example/?key=secret", /query/],
  ["ftp://models.example", /http or https/],
  ["http://127.0.0.1:8080", /PROOFLINE_PRIVATE_HOSTS/],
  ["http://2130706433", /PROOFLINE_PRIVATE_HOSTS/],
  ["http://[::ffff:127.0.0.1]", /PROOFLINE_PRIVATE_HOSTS/],
  ["http://LocalHost.", /PROOFLINE_PRIVATE_HOSTS/],
])("the base URL %s is refused with the cause", async (baseUrl, cause) => {
  const { status, body } = await send("PUT", "/openai", { apiKey, baseUrl });

  expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
  expect(await storedRow()).toBeNull();
});

test("a private base URL is accepted once the operator lists its host", async () => {
  config().privateHosts = ["127.0.0.1"];

  expect((await send("PUT", "/openai", { apiKey, baseUrl: "http://127.0.0.1:8080" })).status).toBe(200);
});

test.each([
  ["/acme", { apiKey }, /^vendor: .*anthropic/],
  ["/openai", { apiKey: "two\nlines" }, /^apiKey: /],
  ["/openai/models", { strong: { model: "house-model" } }, /^strong\.price: This is required/],
])("PUT %s with %j names what is wrong", async (path, body, message) => {
  expect((await send("PUT", path, body)).body.error).toEqual({
    code: "invalid",
    message: expect.stringMatching(message),
  });
});
