import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { AppError, ERROR_STATUS, isAppError } from "@/lib/contracts/errors";
import { checkHealth } from "@/lib/engine/health";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { METRICS_CONTENT_TYPE, processMetrics, requireMetricsToken } from "@/lib/platform/metrics";

/** This worker's own health and metrics, at the web app's paths, if it was given a port. */
export async function serveWorkerStatus(isTakingWork: () => boolean): Promise<void> {
  const { host, workerPort } = config();
  if (workerPort === null) return;

  async function answer({ url = "", headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path] = url.split("?");
    if (path === "/api/health") {
      const { database, queue } = await checkHealth();
      const worker = isTakingWork();
      const ok = database && queue && worker;
      return sendJson(response, ok ? 200 : 503, { ok, database, queue, worker });
    }
    if (path !== "/api/metrics") throw new AppError("not_found", "A worker answers /api/health and /api/metrics.");
    requireMetricsToken(headers.authorization);
    const text = await processMetrics();
    response.writeHead(200, { "content-type": METRICS_CONTENT_TYPE }).end(text);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (!isAppError(error)) log.error({ err: error }, "A request failed");
      const { code, message } = isAppError(error) ? error : new AppError("internal", "The cause is in the log.");
      sendJson(response, ERROR_STATUS[code], { error: { code, message } });
    });
  });
  await once(server.listen(workerPort, host), "listening");
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
