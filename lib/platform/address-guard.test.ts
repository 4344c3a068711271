import { once } from "node:events";
import { createServer } from "node:http";
import { fetch, request } from "undici";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { guardedDispatcher, guardedLookup, isPublicAddress, resolveAllowed } from "./address-guard";
import { config } from "./config";

const REFUSAL = /PROOFLINE_PRIVATE_HOSTS/;

beforeEach(() => {
  config().privateHosts = [];
});

async function aServer(answer = (response) => response.end("reached")) {
  const server = createServer((_, response) => answer(response));
  const seen = { connections: 0 };
  server.on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port, seen };
}

test.each(["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111"])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each([
  ["loopback", ["127.0.0.1", "127.255.0.9", "::1"]],
  ["unspecified", ["0.0.0.0", "0.1.2.3", "::"]],
  ["private", ["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd00::1", "fec0::1"]],
  ["link-local", ["169.254.1.1", "fe80::1", "fe80::1%eth0"]],
  ["multicast and reserved", ["224.0.0.1", "255.255.255.255", "240.0.0.1", "198.18.0.1", "ff02::1", "2001:db8::1"]],
  ["wrapped IPv4", ["::ffff:127.0.0.1", "::ffff:a00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::1"]],
  ["malformed", ["", "example.com", "1.2.3", "010.0.0.1"]],
])("%s addresses are not public", (_, addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

test("a private host resolves only once the operator lists it", async () => {
  await expect(resolveAllowed("LOCALHOST")).rejects.toThrow(REFUSAL);
  await expect(resolveAllowed("[::1]")).rejects.toThrow(REFUSAL);

  config().privateHosts = ["localhost", "::1"];
  expect(await resolveAllowed("LOCALHOST")).toContain("127.0.0.1");
  expect(await resolveAllowed("[::1]")).toEqual(["::1"]);
});

test("a name that looks harmless is judged by the address that it resolves to", async () => {
  // Not an IP literal to Node, but the system's resolver reads it as 127.0.0.1.
  await expect(resolveAllowed("127.1")).rejects.toThrow(REFUSAL);
});

test("the lookup gives one address or all, as the socket asks", async () => {
  config().privateHosts = ["127.0.0.1"];
  const lookUp = (options) => new Promise((resolve) => guardedLookup("127.0.0.1", options, (...got) => resolve(got)));

  expect(await lookUp({})).toEqual([null, "127.0.0.1", 4]);
  expect(await lookUp({ all: true })).toEqual([null, [{ address: "127.0.0.1", family: 4 }]]);
});

test.each(["127.0.0.1", "localhost"])("the dispatcher connects to %s only when it is listed", async (host) => {
  const { port, seen } = await aServer();
  const send = () => request(`http://${host}:${port}`, { dispatcher: guardedDispatcher() });

  await expect(send()).rejects.toThrow(REFUSAL);
  expect(seen.connections).toBe(0);

  config().privateHosts = [host];
  expect(await (await send()).body.text()).toBe("reached");
});

test("a listed host cannot redirect to one that is not", async () => {
  const target = await aServer();
  const { port } = await aServer((response) =>
    response.writeHead(302, { location: `http://localhost:${target.port}` }).end(),
  );
  config().privateHosts = ["127.0.0.1"];

  const error = await fetch(`http://127.0.0.1:${port}`, { dispatcher: guardedDispatcher() }).catch((error) => error);

  expect(error.cause.message).toMatch(REFUSAL);
  expect(target.seen.connections).toBe(0);
});
