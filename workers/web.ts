// The web app's process. It does what `next start` does, and logs JSON, stops in time and relays previews.
import { once } from "node:events";
import { createServer } from "node:http";
import { format } from "node:util";
import next from "next";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { refuseMalformedPath } from "./malformed-path";

/** For the requests under way. Event streams end at once, and their watchers resume elsewhere. */
const DRAIN_LIMIT_MS = 2500;

// Next reports a page that failed on the console.
console.error = (...parts: unknown[]) => log.error(format(...parts));
console.log = (...parts: unknown[]) => log.debug(format(...parts));
console.warn = (...parts: unknown[]) => log.warn(format(...parts));

const { host, port, role, previews } = config();
const app = next({ hostname: host, port, quiet: true });
await app.prepare();
const handle = app.getRequestHandler();
const server = createServer((request, response) => {
  if (!refuseMalformedPath(request, response)) void handle(request, response);
});
await once(server.listen(port, host), "listening");
if (role === "web" && previews.url) {
  const { relayPreviews } = await import("@/lib/platform/previews/relay");
  await once(relayPreviews().listen(previews.port, host), "listening");
}
log.info({ host, port }, "The web app is listening");

function shutDown(): void {
  setTimeout(() => process.exit(0), DRAIN_LIMIT_MS);
  server.close(() => process.exit(0));
}

process.on("SIGTERM", shutDown).on("SIGINT", shutDown);
