import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

/** Stands between the product and one of the test's own servers, so that a test can break the connection. */
export async function startRelay(serverUrl: string) {
  const url = new URL(serverUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();

  const server = createServer((client) => {
    if (relay.isDown) {
      relay.refused += 1;
      return client.destroy();
    }
    const upstream = connect(target);
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {});
      socket.on("close", () => [client, upstream].forEach((end) => sockets.delete(end.destroy())));
    }
    client.pipe(upstream);
    upstream.on("data", (reply) => {
      if (!relay.loseReply || !reply.includes(relay.loseReply)) return client.write(reply);
      relay.loseReply = null;
      client.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.port = String(server.address().port);

  const relay = {
    url: url.href,
    isDown: false,
    /** Connections turned away while it was down. */
    refused: 0,
    /** The next reply that holds this text breaks its connection instead of arriving. */
    loseReply: null as string | null,
    goDown() {
      relay.isDown = true;
      relay.refused = 0;
      sockets.forEach((socket) => socket.destroy());
    },
    comeBack() {
      relay.isDown = false;
    },
    stop() {
      relay.goDown();
      server.close();
    },
  };
  return relay;
}
