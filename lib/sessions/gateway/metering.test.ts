import { describe, expect, test } from "vitest";
import { NO_USAGE } from "@/lib/core/models";
import { costing, refuse, say, stalled } from "@/lib/scripted-model/steps";
import { aGateway, aLedger, aProvider, aScriptedGateway, streaming } from "@/test/gateway";
import { MODEL, VENDORS } from "@/test/model-requests";

const CACHED = { input: 200, cacheRead: 800, cacheWrite: 0, output: 50 };
const LONG_ANSWER = say("word ".repeat(2400));

/** Reads until much of the answer has arrived, which it can only do if nothing buffers it. */
async function readPartOf({ body }) {
  let seen = "";
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    if ((seen += chunk).split("word").length > 800) break;
  }
  return body.on("error", () => undefined);
}

test.each([
  [
    "anthropic",
    {
      type: "message_start",
      message: { usage: { input_tokens: 150, cache_read_input_tokens: 800, cache_creation_input_tokens: 50 } },
    },
    { type: "message_delta", usage: { input_tokens: null, output_tokens: 70 } },
    { type: "message_stop" },
  ],
  [
    "openai",
    {
      type: "response.incomplete",
      response: {
        usage: {
          input_tokens: 1000,
          input_tokens_details: { cached_tokens: 800, cache_write_tokens: 50 },
          output_tokens: 70,
          output_tokens_details: { reasoning_tokens: 30 },
        },
      },
    },
  ],
])("%s's cached and reasoning tokens are each counted once", async (vendor, ...events) => {
  const gateway = await aGateway({ vendor, baseUrl: (await aProvider(streaming(...events))).url });

  await gateway.ask();
  await gateway.close();

  expect(gateway.records.map(({ usage }) => usage)).toEqual([
    { input: 150, cacheRead: 800, cacheWrite: 50, output: 70 },
  ]);
});

test("Google's running totals replace each other, and thoughts count as output", async () => {
  const final = {
    promptTokenCount: 1000,
    cachedContentTokenCount: 800,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 30,
  };
  const provider = await aProvider(
    streaming(
      { usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 5 } },
      { candidates: [{ finishReason: "STOP" }], usageMetadata: final },
    ),
  );
  const gateway = await aGateway({ vendor: "google", baseUrl: provider.url });

  await gateway.ask();
  await gateway.close();

  expect(gateway.records).toEqual([{ requestId: "R1", usage: CACHED, estimated: false }]);
});

test("a finished response without usable figures is charged an estimate", async () => {
  const provider = await aProvider(
    streaming({ type: "response.completed", response: { usage: { input_tokens: -5 } } }),
  );
  const gateway = await aGateway({ vendor: "openai", baseUrl: provider.url });

  await gateway.ask();
  await gateway.close();

  expect(gateway.records).toMatchObject([{ usage: { input: gateway.estimates[0].input }, estimated: true }]);
});

describe.each(VENDORS)("%s", (vendor) => {
  test("streamed or not, each request is recorded once, as 200 fresh and 800 cached tokens", async () => {
    const gateway = await aScriptedGateway(vendor, [costing(CACHED, say("Hello"))]);

    await gateway.ask();
    await gateway.ask(
      vendor === "google" ? { path: `/v1beta/models/${MODEL}:generateContent` } : { body: { stream: false } },
    );
    await gateway.close();

    expect(gateway.records).toEqual(["R1", "R2"].map((requestId) => ({ requestId, usage: CACHED, estimated: false })));
  });

  test("ten interruptions in the middle of a long answer are each charged, and blame no provider", async () => {
    const gateway = await aScriptedGateway(vendor, [stalled(LONG_ANSWER)]);

    for (let interruption = 1; interruption < 10; interruption++) (await readPartOf(await gateway.open())).destroy();
    await readPartOf(await gateway.open());
    expect(gateway.busy()).toBe(true);
    await gateway.close();

    expect(new Set(gateway.records.map(({ requestId }) => requestId)).size).toBe(10);
    expect(gateway.records).toHaveLength(10);
    for (const { usage, estimated } of gateway.records) {
      expect([estimated, usage.input > 0, usage.output >= 1000]).toEqual([true, true, true]);
    }
    expect([gateway.trouble(), gateway.busy()]).toEqual([null, false]);
  });

  test("a request that the provider refused costs nothing", async () => {
    const gateway = await aScriptedGateway(vendor, [refuse(500)]);

    await gateway.ask();
    await gateway.close();

    expect(gateway.records).toEqual([{ requestId: "R1", usage: NO_USAGE, estimated: false }]);
  });

  test("past the budget nothing goes out, and the status is one that the CLI does not retry", async () => {
    const why = { type: "budget", scope: "run", spent: "usd" };
    const meter = { ...aLedger(), authorise: async () => ({ allowed: false, why }) };
    const gateway = await aScriptedGateway(vendor, [say("Hello")], { meter });

    await gateway.ask();

    expect((await gateway.ask()).status).toBe(vendor === "openai" ? 400 : 402);
    expect(gateway.refusals).toEqual([why]);
    expect([gateway.model.sessions("executor"), meter.records, gateway.trouble()]).toEqual([[], [], null]);
  });
});

test("the turn limit holds for requests that arrive together, and is told apart from the budget", async () => {
  const gateway = await aScriptedGateway("anthropic", [say("Hello")], { maxRequests: 2 });

  const replies = await Promise.all([1, 2, 3, 4].map(() => gateway.ask()));

  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 402, 402]);
  expect(gateway.refusals).toEqual([{ type: "turn_limit" }]);
});

test("a meter that cannot answer lets nothing out", async () => {
  const meter = { ...aLedger(), authorise: () => Promise.reject(new Error("The database is down.")) };
  const gateway = await aScriptedGateway("anthropic", [say("Hello")], { meter });

  await gateway.ask();

  expect([gateway.refusals, gateway.model.sessions("executor")]).toEqual([[{ type: "stopped" }], []]);
});

test("a record that fails does not stop the session", async () => {
  const meter = { ...aLedger(), record: () => Promise.reject(new Error("The database is down.")) };
  const gateway = await aScriptedGateway("anthropic", [say("Hello")], { meter });

  await gateway.ask();

  expect((await gateway.ask()).status).toBe(200);
});

test("token counting is free, takes no turn, and its failure is no trouble", async () => {
  const provider = await aProvider((response) => response.writeHead(404).end());
  const gateway = await aGateway({ vendor: "anthropic", baseUrl: provider.url }, { maxRequests: 0 });

  expect((await gateway.ask({ path: "/v1/messages/count_tokens" })).status).toBe(404);
  expect([provider.requests.length, gateway.estimates, gateway.trouble()]).toEqual([1, [], null]);
});
