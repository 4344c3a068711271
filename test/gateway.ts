import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Pool } from "undici";
import { onTestFinished } from "vitest";
import { Freezer } from "@/lib/phases/agents/freezer";
import { startScriptedModel } from "@/lib/scripted-model";
import { startGateway } from "@/lib/sessions/gateway";
import { listenOnLoopback, scratchFolder } from "./loopback";
import { MODEL, modelRequest } from "./model-requests";

export const API_KEY = "made-up-key-0123456789abcdef";

/** A meter that allows everything, and remembers it. */
export function aLedger() {
  const estimates = [];
  const records = [];
  return {
    estimates,
    records,
    authorise: async (estimate) => ({ allowed: true, requestId: `R${estimates.push(estimate)}` }),
    record: async (requestId, usage, estimated) => void records.push({ requestId, usage, estimated }),
  };
}

/** A gateway, and a client in the CLI's place. */
export async function aGateway(provider, options = {}) {
  const socketPath = join(scratchFolder(), "gateway.sock");
  const meter = aLedger();
  const refusals = [];
  const gateway = await startGateway({
    socketPath,
    provider: { apiKey: API_KEY, ...provider },
    model: MODEL,
    attribution: { session: "launch-1", role: "executor", task: "T1" },
    maxRequests: 30,
    meter,
    clock: new Freezer(),
    onRefusal: (refusal) => refusals.push(refusal),
    ...options,
  });
  const client = new Pool("http://gateway", { socketPath });
  onTestFinished(async () => {
    await Promise.all([client.destroy(), gateway.close()]);
  });

  const open = (change?) => client.request(modelRequest(provider.vendor, gateway.token, change));
  async function ask(change?) {
    const { statusCode, headers, body } = await open(change);
    return { status: statusCode, headers, text: await body.text() };
  }
  return { ...gateway, estimates: meter.estimates, records: meter.records, refusals, open, ask };
}

/** A gateway to a scripted model that takes these steps. */
export async function aScriptedGateway(vendor, steps, options = {}) {
  const model = await startScriptedModel({ executor: () => steps });
  onTestFinished(model.stop);
  return { model, ...(await aGateway({ vendor, apiKey: model.key, baseUrl: model.url }, options)) };
}

/** A provider on loopback, for what no vendor would do on purpose. It remembers the requests as they arrived. */
export async function aProvider(respond = (response) => response.end("{}")) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    respond(response);
  });
  return { url: `http://${await listenOnLoopback(server)}`, requests, stop: () => server.close() };
}

export const streaming =
  (...events) =>
  (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join(""));
