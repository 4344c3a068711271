import { describe, expect, test } from "vitest";
import { aGateway, API_KEY, aProvider } from "@/test/gateway";
import { MODEL, modelRequest, VENDORS } from "@/test/model-requests";
import { addressed } from "./upstream";

async function setUp(vendor) {
  const provider = await aProvider();
  return { provider, gateway: await aGateway({ vendor, baseUrl: `${provider.url}/proxy/` }) };
}

describe.each(VENDORS)("%s", (vendor) => {
  test("the provider gets the key, the attribution and the vendor's own path, and no other header", async () => {
    const { provider, gateway } = await setUp(vendor);

    await gateway.ask({ headers: { cookie: "a=b", "accept-encoding": "gzip", "x-proofline-role": "lead" } });

    const [sent] = provider.requests;
    const expected = modelRequest(vendor, API_KEY);
    expect(sent).toMatchObject({ url: `/proxy${expected.path}`, headers: expected.headers, body: expected.body });
    expect(sent.headers).toMatchObject({
      "accept-encoding": "identity",
      "x-proofline-session": "launch-1",
      "x-proofline-role": "executor",
      "x-proofline-task": "T1",
    });
    expect(sent.headers.cookie).toBeUndefined();
    expect(JSON.stringify(sent)).not.toContain(gateway.token);
  });

  test("the vendor's own service is called over https, and is told nothing about the session", () => {
    const provider = { vendor, apiKey: API_KEY, baseUrl: null };
    const attribution = { session: "launch-1", role: "executor", task: "T1" };

    const { url, headers } = addressed({ provider, attribution }, { path: "/route", headers: {} });

    expect(url).toMatch(new RegExp(`^https://[\\w.]*${vendor}\\w*\\.com/route$`));
    expect(Object.keys(headers).filter((name) => name.startsWith("x-proofline"))).toEqual([]);
  });

  test("another token, another route and a body that is no object never reach the provider", async () => {
    const { provider, gateway } = await setUp(vendor);
    const other = await aGateway({ vendor, baseUrl: provider.url });

    expect((await gateway.ask({ headers: modelRequest(vendor, other.token).headers })).status).toBe(401);
    expect((await gateway.ask({ path: "/v1/files" })).status).toBe(404);
    expect((await gateway.ask({ method: "PUT" })).status).toBe(404);
    expect((await gateway.ask({ body: "[1" })).text).toContain("not a JSON object");
    expect([provider.requests, gateway.estimates, gateway.refusals]).toEqual([[], [], []]);
  });
});

const fetched = "https://example.com/a.png";

test.each([
  ["anthropic", "any model but", { model: "a-dearer-model" }],
  ["anthropic", "web_search_20250305", { tools: [{ type: "web_search_20250305", name: "web_search" }] }],
  ["anthropic", "web_fetch", { messages: [{ content: [{ tool: { definition: { type: "web_fetch_20250910" } } }] }] }],
  ["anthropic", "mcp_servers", { mcp_servers: [{ url: fetched }] }],
  ["anthropic", "fast mode", { speed: "fast" }],
  ["anthropic", "would fetch", { messages: [{ content: [{ content: [{ source: { type: "url", url: fetched } }] }] }] }],
  ["openai", "any model but", { model: "a-dearer-model" }],
  ["openai", "web_search", { tools: [{ type: "web_search" }] }],
  ["openai", "mcp", { input: [{ tools: [{ type: "namespace", tools: [{ type: "mcp" }] }] }] }],
  ["openai", "priority", { service_tier: "priority" }],
  ["openai", "background", { background: true }],
  ["openai", "would fetch", { input: [{ content: [{ type: "input_image", image_url: fetched }] }] }],
  ["google", "googleSearch", { tools: [{ functionDeclarations: [], googleSearch: {} }] }],
  ["google", "url_context", { tools: { url_context: {} } }],
  ["google", "cached_content", { cached_content: "cachedContents/1" }],
  ["google", "would fetch", { contents: [{ parts: [{ file_data: { file_uri: fetched } }] }] }],
])("a request to %s is refused by name: %s", async (vendor, name, body) => {
  const { provider, gateway } = await setUp(vendor);

  expect(JSON.parse((await gateway.ask({ body })).text).error.message).toContain(name);
  expect(provider.requests).toEqual([]);
});

test("a tool call's own arguments may look like anything", async () => {
  const { provider, gateway } = await setUp("anthropic");
  const call = { type: "tool_use", input: { source: { type: "url" }, tools: [{ type: "web_search" }] } };

  await gateway.ask({ body: { messages: [{ content: [call] }] } });

  expect(provider.requests).toHaveLength(1);
});

test("a repeated key reaches the provider only as it was checked", async () => {
  const { provider, gateway } = await setUp("openai");

  await gateway.ask({ body: `{"model": "a-dearer-model", "model": "${MODEL}"}` });

  expect(provider.requests[0].body).toBe(JSON.stringify({ model: MODEL }));
});

test("the launch's model answers when Gemini CLI asks for a helper model", async () => {
  const { provider, gateway } = await setUp("google");

  await gateway.ask({ path: "/v1beta/models/gemini-helper:generateContent?key=other" });

  expect(provider.requests[0].url).toBe(`/proxy/v1beta/models/${MODEL}:generateContent`);
});

test("a body past the limit is refused with the limit", async () => {
  const { provider, gateway } = await setUp("anthropic");

  const reply = await gateway.ask({ body: { system: "x".repeat(32 * 1024 * 1024) } });

  expect(reply).toMatchObject({ status: 413, text: expect.stringContaining("32 MB") });
  expect(provider.requests).toEqual([]);
});
