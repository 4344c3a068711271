import { describe, expect, onTestFinished, test, vi } from "vitest";
import { NO_USAGE } from "@/lib/core/models";
import { dropped, failing, refuse, say } from "@/lib/scripted-model/steps";
import { aGateway, API_KEY, aProvider, aScriptedGateway, streaming } from "@/test/gateway";
import { VENDORS } from "@/test/model-requests";

const NOW = Date.parse("2030-01-01T00:00:00Z");
const QUOTA = "You exceeded your current quota, please check your plan and billing details.";
const retryInfo = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "12.5s" }];
const saying = (status, message, more = {}) => refuse(status, {}, { message, ...more });

test.each([
  ["anthropic", "rate_limit", 3000, refuse(429, { "retry-after": "3" })],
  ["anthropic", "rate_limit", 60_000, refuse(429, { "retry-after": "Tue, 01 Jan 2030 00:01:00 GMT" })],
  ["anthropic", "rate_limit", null, refuse(429, { "retry-after": "soon" })],
  ["anthropic", "outage", null, refuse(529)],
  ["anthropic", "no_credit", null, saying(400, "Your credit balance is too low to access the API.")],
  ["anthropic", "no_credit", null, refuse(402)],
  ["anthropic", "refused", null, saying(404, "model: some-model")],
  ["openai", "rate_limit", 250, refuse(429, { "retry-after-ms": "250", "retry-after": "1" })],
  ["openai", "no_credit", null, saying(429, QUOTA, { type: "insufficient_quota" })],
  ["openai", "no_credit", null, refuse(429, { "retry-after": "5" }, { type: "insufficient_quota" })],
  ["openai", "outage", 30_000, refuse(503, { "retry-after": "30" })],
  ["google", "rate_limit", 12_500, saying(429, QUOTA, { details: retryInfo })],
  ["google", "no_credit", null, saying(429, `${QUOTA} Metric: free_tier_requests, limit: 0`, { details: retryInfo })],
  ["google", "no_credit", null, saying(429, "Your prepayment credits are depleted.")],
  ["google", "refused", null, saying(400, "User location is not supported.", { type: "FAILED_PRECONDITION" })],
])("an error from %s is read as %s, with a wait of %s", async (vendor, cause, wait, step) => {
  const gateway = await aScriptedGateway(vendor, [step]);
  vi.setSystemTime(NOW);
  onTestFinished(vi.useRealTimers);
  const { status, message } = step.action.refusal;

  expect((await gateway.ask()).status).toBe(status);
  expect(gateway.trouble()).toEqual({ vendor, cause, detail: `${status}: ${message}`, retryAt: wait && NOW + wait });
});

test.each([
  ["anthropic", saying(400, "prompt is too long: 210000 tokens > 200000 maximum")],
  ["anthropic", refuse(413)],
  ["openai", saying(400, "Too long.", { type: "context_length_exceeded" })],
  ["google", saying(400, "The input token count exceeds the maximum number of tokens allowed (1048576).")],
])("a context that is too long for %s is no trouble of the provider's", async (vendor, step) => {
  const gateway = await aScriptedGateway(vendor, [step]);

  expect((await gateway.ask()).text).toContain(step.action.refusal.message);
  expect(gateway.trouble()).toBeNull();
});

test.each([
  ["context_length_exceeded", undefined],
  ["insufficient_quota", "no_credit"],
  ["rate_limit_exceeded", "rate_limit"],
])("OpenAI's %s is understood inside a stream too, and costs nothing", async (code, cause) => {
  const provider = await aProvider(streaming({ type: "response.failed", response: { error: { code } } }));
  const gateway = await aGateway({ vendor: "openai", baseUrl: provider.url });

  await gateway.ask();
  await gateway.close();

  expect(gateway.trouble()?.cause).toBe(cause);
  expect(gateway.records).toMatchObject([{ usage: NO_USAGE }]);
});

describe.each(VENDORS)("%s", (vendor) => {
  test("a wrong key is a bad key", async () => {
    const { model } = await aScriptedGateway(vendor, [say("Hello")]);
    const gateway = await aGateway({ vendor, baseUrl: model.url });

    await gateway.ask();

    expect(gateway.trouble()).toMatchObject({ cause: "bad_key", retryAt: null });
  });

  test.each([dropped, failing])("a stream that breaks off is an outage until a good response follows", async (cut) => {
    const answer = say("An answer in several pieces.");
    const gateway = await aScriptedGateway(vendor, [cut(answer), answer]);

    await gateway.ask().catch(() => undefined);
    expect(gateway.trouble()).toMatchObject({ cause: "outage", retryAt: null });
    await gateway.ask();
    await gateway.close();

    expect(gateway.trouble()).toBeNull();
    expect(gateway.records.map(({ estimated }) => estimated)).toEqual([true, false]);
  });
});

test("a stream that ends cleanly before its last event is an outage", async () => {
  const provider = await aProvider(streaming({ type: "message_start" }));
  const gateway = await aGateway({ vendor: "anthropic", baseUrl: provider.url });

  await gateway.ask();

  expect(gateway.trouble()).toMatchObject({ cause: "outage" });
});

test.each([
  ["an error body", (response) => response.writeHead(401).end(`Wrong key: ${API_KEY}`)],
  ["an error event", streaming({ type: "error", error: { message: `Wrong key: ${API_KEY}` } })],
])("a key that the provider repeats in %s is hidden from the CLI and from people", async (_where, respond) => {
  const gateway = await aGateway({ vendor: "anthropic", baseUrl: (await aProvider(respond)).url });

  expect((await gateway.ask()).text).toContain("Wrong key: [redacted]");
  expect(gateway.trouble().detail).toContain("Wrong key: [redacted]");
});

test("a redirect is not followed, nor shown to the CLI", async () => {
  const elsewhere = await aProvider();
  const provider = await aProvider((response) => response.writeHead(307, { location: elsewhere.url }).end());
  const gateway = await aGateway({ vendor: "openai", baseUrl: provider.url });

  const reply = await gateway.ask();

  expect([reply.status, reply.headers.location, elsewhere.requests]).toEqual([400, undefined, []]);
  expect(gateway.trouble()).toMatchObject({ cause: "refused", detail: expect.stringContaining("redirects") });
});

test("a private address that the operator did not list is refused at no cost, unless it is our own server", async () => {
  const provider = await aProvider();
  const baseUrl = provider.url.replace("127.0.0.1", "localhost");
  const gateway = await aGateway({ vendor: "openai", baseUrl });

  await gateway.ask();
  await gateway.close();

  expect(gateway.trouble()).toMatchObject({ cause: "refused", detail: expect.stringContaining("PRIVATE_HOSTS") });
  expect([provider.requests, gateway.records[0].usage]).toEqual([[], NO_USAGE]);

  await (await aGateway({ vendor: "openai", baseUrl, trusted: true })).ask();
  expect(provider.requests).toHaveLength(1);
});

test("a provider that is down is an outage, and costs nothing", async () => {
  const provider = await aProvider();
  const gateway = await aGateway({ vendor: "google", baseUrl: provider.url });
  provider.stop();

  await gateway.ask();
  await gateway.close();

  expect(gateway.trouble()).toMatchObject({ cause: "outage", detail: expect.stringContaining("ECONNREFUSED") });
  expect(gateway.records).toMatchObject([{ usage: NO_USAGE, estimated: false }]);
});
