import { PROXY_PORT } from "./ports";

/**
 * Loaded into each Node process in a sandbox. Node's `fetch` and `http` read no proxy variable before 22.21, and warn
 * when they do. This leads each connection that would leave the sandbox through the proxy, by way of a port that serves
 * it alone. It works beneath every client, so a test's own mocks and dispatchers stay as they are.
 */
export const NODE_PRELOAD = String.raw`
const net = require("net");
const { connect } = net.Socket.prototype;
const INSIDE = /^((.+\.)?localhost|sandbox|127\.0\.0\.1|0\.0\.0\.0|::1?|::ffff:127\.0\.0\.1)$/i;

net.Socket.prototype.connect = function (...given) {
  const [first, ...rest] = Array.isArray(given[0]) ? given[0] : given;
  const options = typeof first === "object" ? first : { port: first, host: rest[0] };
  const { host, port, path, lookup } = options || {};
  if (path || lookup || typeof host !== "string" || !host || INSIDE.test(host) || !(port > 0)) return connect.apply(this, given);

  const authority = (net.isIPv6(host) ? "[" + host + "]" : host) + ":" + port;
  const tunnel = connect.call(new net.Socket({ allowHalfOpen: true }), ${PROXY_PORT}, "127.0.0.1").unref();
  const door = net.createServer({ allowHalfOpen: true }, (near) => {
    door.close();
    near.unref().on("error", () => tunnel.destroy()).pipe(tunnel).pipe(near);
    tunnel.once("error", () => near.destroy());
  });
  door.listen({ port: 0, exclusive: true }).unref();
  tunnel.on("error", (error) => this.destroy(error));
  tunnel.once("end", () => this.connecting && this.destroy(new Error("The proxy closed the connection.")));
  this.once("close", () => {
    door.close();
    if (!tunnel.readableFlowing) tunnel.destroy();
  });

  // In place of a name's lookup, so that a refusal is the connection's own error.
  const open = (_name, { all }, done) => {
    tunnel.ref().write("CONNECT " + authority + " HTTP/1.1\r\nhost: " + authority + "\r\n\r\n");
    tunnel.once("data", (answer) => {
      tunnel.pause().unref().unshift(answer.subarray(answer.indexOf("\r\n\r\n") + 4));
      const [, status, reason] = /^\S+ (\d+) ([^\r]*)/.exec(answer.toString("latin1")) || [];
      if (status !== "200") return done(Object.assign(new Error(reason), { code: "ECONNREFUSED" }));
      if (all) done(null, [{ address: "127.0.0.1", family: 4 }]);
      else done(null, "127.0.0.1", 4);
    });
  };
  const through = { ...options, host: net.isIP(host) ? "proxied" : host, port: door.address().port, lookup: open };
  return connect.call(this, through, ...rest.filter((item) => typeof item === "function"));
};
`;
