/** Inside, what the relay joins up: `socket-PORT`, `neighbour-PORT` and `entrance`. */
export const RELAYED = "/run/ports";
/** In an entrance. Whoever connects names a port on a line, and gets one byte once that port has answered. */
export const DOOR = "door.sock";

/** Runs inside, between single quotes. It takes a title so that an agent's `pkill node` spares it. */
export const RELAY = String.raw`
const fs = require("node:fs");
const net = require("node:net");
process.title = "sandbox-relay";
const options = { allowHalfOpen: true, noDelay: true };

function join(near, far) {
  near.on("error", () => far.destroy()).pipe(far);
  far.on("error", () => near.destroy()).pipe(near);
}

function toSocket(path, near) {
  join(near, net.connect({ ...options, path }));
}

function toNeighbour(path, near, port) {
  const far = net.connect({ ...options, path: path + "/${DOOR}" }).on("error", () => near.destroy());
  far.write(port + "\n");
  far.once("readable", () => (far.read(1) ? join(near, far) : (near.destroy(), far.destroy())));
}

function admit(near, port, [host, ...otherHosts]) {
  const refused = () => (otherHosts.length > 0 ? admit(near, port, otherHosts) : near.destroy());
  const far = net.connect({ ...options, host, port }).once("error", refused).once("connect", () => {
    if (near.destroyed) return far.destroy();
    near.write("+");
    join(near, far.off("error", refused));
  });
}

function listen(address, serve) {
  const server = net.createServer(options, (near) => serve(near.on("error", () => near.destroy())));
  return new Promise((resolve) => server.listen(address, resolve));
}

Promise.all(fs.readdirSync("${RELAYED}").map((name) => {
  const [kind, port] = name.split("-");
  const path = "${RELAYED}/" + name;
  if (kind === "entrance") {
    return listen({ path: path + "/${DOOR}" }, (near) =>
      near.once("data", (line) => admit(near.pause(), parseInt(line) & 0xffff, ["127.0.0.1", "::1"])));
  }
  const lead = kind === "socket" ? toSocket : toNeighbour;
  return listen({ host: "127.0.0.1", port: Number(port) }, (near) => lead(path, near, port));
})).then(() => fs.writeSync(1, "listening\n"));`;
