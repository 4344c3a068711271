import { once } from "node:events";
import { createServer, request } from "node:http";

/** A reverse proxy over HTTP/1.1 that can fail as real ones do. Give it a `target` before the first request. */
export async function startFlakyProxy() {
  const streams = new Set();
  let mending = Promise.resolve();
  let mend = () => {};
  let badGateway = false;

  const server = createServer(async (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, "http://proxy");
    const isStream = pathname.endsWith("/events");
    if (isStream) proxy.askedAfter.push(Number(searchParams.get("after")));
    if (badGateway) return outgoing.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad Gateway</h1>");
    if (isStream) await mending;
    if (outgoing.destroyed) return;

    const upstream = request(proxy.target + incoming.url, { method: incoming.method, headers: incoming.headers });
    incoming.pipe(upstream).on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.destroy());
    upstream.on("response", (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      if (!isStream || searchParams.has("follow")) return;
      streams.add(answer);
      outgoing.on("close", () => streams.delete(answer));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    port: server.address().port,
    target: "",
    /** Where each request for a stream wanted to begin. */
    askedAfter: [],
    /** Those that stay open. */
    streamCount: () => streams.size,
    answerBadGateway() {
      badGateway = true;
      server.closeAllConnections();
    },
    /** Open streams never say another word, and new ones wait. Nothing is closed. */
    goSilent() {
      mending = new Promise((resolve) => (mend = resolve));
      for (const answer of streams) answer.unpipe();
    },
    recover() {
      badGateway = false;
      mend();
    },
    stop: () => server.close().closeAllConnections(),
  };
  return proxy;
}
