import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { ProviderTrouble } from "@/lib/core/phase";
import { oneLine, storableText } from "@/lib/core/text";
import { log } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { redact } from "@/lib/platform/redact";
import { admit } from "./admission";
import { createAllowance } from "./allowance";
import { PROTOCOLS } from "./protocols";
import { relay } from "./relay";
import { refuse } from "./replies";
import { estimateUsage, NO_CHARGE, Tally } from "./tally";
import type { Trouble } from "./trouble";
import type { Gateway, GatewayOptions } from "./types";

/** Each may hold a whole request in the worker's memory. A CLI uses one or two. */
const MAX_CONNECTIONS = 16;
const MAX_DETAIL_LENGTH = 500;

/** Serves one launch of a CLI: the only way from its sandbox to a model. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { vendor, apiKey } = options.provider;
  const protocol = PROTOCOLS[vendor];
  const token = `proofline-${randomBytes(24).toString("hex")}`;
  const allowance = createAllowance(options);
  const inFlight = new Map<Promise<void>, AbortController>();
  let trouble: ProviderTrouble | null = null;

  function report(found: Trouble | null): void {
    trouble = found && {
      ...found,
      vendor,
      detail: storableText(oneLine(redact(found.detail, [apiKey]), MAX_DETAIL_LENGTH)),
    };
  }

  async function serve(request: IncomingMessage, response: ServerResponse, signal: AbortSignal): Promise<void> {
    const admission = await admit(request, protocol, { token, model: options.model });
    if ("reason" in admission) {
      request.resume();
      return refuse(response, vendor, admission.reason, admission.status);
    }

    const { route, body } = admission;
    const estimate = estimateUsage(body);
    const call = { path: route.path, headers: request.headers, body, signal };
    const exchange = { options, call, response, tally: new Tally(protocol, estimate) };
    if (!route.metered) return void (await relay({ ...exchange, report: () => undefined }));

    options.onRequest?.(body);
    const permit = await allowance.ask(estimate);
    if ("reason" in permit) return refuse(response, vendor, permit.reason);
    await allowance.settle(permit.requestId, signal.aborted ? NO_CHARGE : await relay({ ...exchange, report }));
  }

  const server = createServer((request, response) => {
    const hangUp = new AbortController();
    response.on("close", () => hangUp.abort());
    const stopTimer = metrics().modelRequestSeconds.startTimer({ vendor });
    response.on("close", () => stopTimer({ status: response.headersSent ? response.statusCode : "abandoned" }));
    const served: Promise<void> = serve(request, response, hangUp.signal)
      .catch((error: unknown) => {
        log.debug({ err: error, ...options.attribution }, "The gateway could not read a request");
        response.destroy();
      })
      .finally(() => inFlight.delete(served));
    inFlight.set(served, hangUp);
  });
  server.maxConnections = MAX_CONNECTIONS;
  // A CLI that reused a connection just as it timed out would fail, since its retries are off.
  server.keepAliveTimeout = 0;
  // A CLI may be frozen halfway through sending a request. The session's own limits bound the wait.
  server.headersTimeout = 0;
  server.requestTimeout = 0;

  await once(server.listen(options.socketPath), "listening");

  return {
    token,
    trouble: () => trouble,
    busy: () => inFlight.size > 0,
    async close() {
      for (const hangUp of inFlight.values()) hangUp.abort();
      server.close().closeAllConnections();
      await Promise.all(inFlight.keys());
    },
  };
}
