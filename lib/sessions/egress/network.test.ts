import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { runCheck } from "@/lib/checks/run-check";
import { aCertificate, listenOnLoopback } from "@/test/loopback";
import { anNpmRegistry } from "@/test/npm-registry";
import { aSession, mustRun, shell } from "@/test/sessions";
import { REGISTRIES_ONLY } from "./network";
import { tokenFor } from "./private-registries";
import { operatorRegistries } from "./registries";

const TOKEN = "made-up-registry-token";

// A sandbox keeps 127.0.0.1 for itself, and sends the rest of loopback to the proxy like any other host.
beforeAll(() => void vi.stubEnv("PROOFLINE_PRIVATE_HOSTS", "127.0.0.1,127.0.0.2"));

async function aHost(address = "127.0.0.2", server = http.createServer()) {
  const requests = [];
  server.on("request", (request, response) => response.end(`reached ${requests.push(request.headers)}`));
  await once(server.listen(0, address), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `${address}:${server.address().port}`, requests };
}

async function sessionWith(network, files = { "package.json": "{}" }, trusted = "") {
  const denials = [];
  const registries = async () => {
    const operator = await operatorRegistries();
    return { ...operator, proxyTo: () => null, certificates: operator.certificates + trusted };
  };
  const onDenied = (denial) => denials.push(denial);
  return { ...(await aSession(files, { registries, network: { ...REGISTRIES_ONLY, ...network, onDenied } })), denials };
}

const fetching = (url) =>
  `node -e 'fetch("${url}").then((answer) => answer.text()).then(console.log, (error) => console.log(error.cause.message))'`;

test("Node's fetch and http, curl and Python reach an allowed host with no password, and no other", async () => {
  const [allowed, other, unlisted] = [await aHost(), await aHost(), await aHost("127.0.0.3")];
  const { session, denials } = await sessionWith({ hosts: [allowed.host, unlisted.host] });
  const url = `http://${allowed.host}/`;

  const clients = [
    fetching(url),
    `node -e 'http.get("${url}", (answer) => answer.pipe(process.stdout))'; echo`,
    `curl -sS ${url}; echo`,
    `python3 -c 'import urllib.request as r; print(r.urlopen("${url}").read().decode())'`,
  ];
  expect(await mustRun(session, clients.join("\n"))).toBe("reached 1\nreached 2\nreached 3\nreached 4\n");
  expect(await mustRun(session, fetching(`http://${other.host}/`))).toContain(`${other.host} is not one of them`);
  expect(await mustRun(session, fetching(`http://${unlisted.host}/`))).toContain("PROOFLINE_PRIVATE_HOSTS");
  expect(denials).toEqual([
    { host: other.host, cause: "not_allowed" },
    { host: unlisted.host, cause: "private" },
  ]);
  expect([...other.requests, ...unlisted.requests]).toEqual([]);
});

test("TLS to an allowed host passes unread, and its certificate is still checked", async () => {
  const certificate = aCertificate();
  const { host } = await aHost("127.0.0.2", https.createServer(certificate));
  const { session } = await sessionWith({ hosts: [host] }, undefined, String(certificate.cert));

  expect(await mustRun(session, fetching(`https://${host}/`))).toContain("IP: 127.0.0.2 is not in the cert's list");
  const asLocalhost = `{ servername: "localhost" }`;
  expect(
    await mustRun(
      session,
      `node -e 'https.get("https://${host}/", ${asLocalhost}, (answer) => answer.pipe(process.stdout))'`,
    ),
  ).toBe("reached 1");
});

test.runIf(existsSync("/usr/bin/javac"))("a JVM reaches an allowed host", async () => {
  const { host } = await aHost();
  const source = `class Get { public static void main(String[] given) throws Exception {
    new java.net.URL("http://${host}/").openStream().transferTo(System.out); } }`;
  const { session } = await sessionWith({ hosts: [host] }, { "Get.java": source });

  // A JVM would otherwise take no proxy to any address of loopback.
  expect(await mustRun(session, "java -Dhttp.nonProxyHosts= Get.java")).toBe("reached 1");
});

test("a connection that passes the proxy by fails, and the check's output says what to do", async () => {
  const { session, commit } = await sessionWith({});
  const check = { kind: "test", criterionId: null, directory: "", target: null };
  const command = "curl -sS --noproxy '*' http://downloads.invalid/";

  const result = await runCheck(session, { ...check, command }, { commit, timeoutSeconds: 100, emit: () => {} });
  expect(result).toMatchObject({ verdict: "fail", output: expect.stringContaining("use the proxy in $HTTPS_PROXY") });
});

test("allowing this test's own Redis opens no way to it", async () => {
  const host = `127.0.0.1:${new URL(process.env.REDIS_URL).port}`;
  const { session, denials } = await sessionWith({ hosts: [host] });

  expect((await shell(session, `curl -sS --max-time 60 http://${host}/`)).exitCode).not.toBe(0);
  expect(denials).toEqual([{ host, cause: "private" }]);
});

test("a registry's token is added outside the sandbox, and does not follow a redirect", async () => {
  const certificate = aCertificate();
  const files = await aHost();
  const seen = [];
  const redirecting = https.createServer(certificate, (request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(302, { location: `http://${files.host}/` }).end();
  });
  const url = `https://${await listenOnLoopback(redirecting)}/`;
  const network = { hosts: [files.host], privateRegistries: [{ url, scope: null, token: TOKEN }] };
  const { session } = await sessionWith(network, undefined, String(certificate.cert));

  // Once by the port that stands in for it, and once through the proxy, as for a registry that is not on loopback.
  expect(await mustRun(session, `curl -sSL ${url}a; no_proxy= NO_PROXY= curl -sSL ${url}a`)).toBe("reached 1reached 2");
  expect(seen).toEqual([`Bearer ${TOKEN}`, `Bearer ${TOKEN}`]);
  expect(JSON.stringify(files.requests)).not.toContain(TOKEN);
  expect(await mustRun(session, "env; cat /etc/npmrc ~/.npmrc ~/.yarnrc.yml")).not.toContain(TOKEN);
});

test("a 401 is reported, without the registry's words, which may quote the token", async () => {
  const { url, host } = await anNpmRegistry({ "@acme/one": {} }, { token: "a-newer-token" });
  const { session, denials } = await sessionWith({ privateRegistries: [{ url, scope: "@acme", token: TOKEN }] });

  const { exitCode, stdout, stderr } = await shell(session, `curl -sS ${url}@acme/one; npm install @acme/one`);
  expect(exitCode).toBe(1);
  expect(stdout + stderr).not.toContain(TOKEN);
  expect(denials).toEqual([{ host, cause: "token" }]);
});

test.each([
  ["GET", "https://code.example/npm/@acme%2fone", TOKEN],
  ["GET", "https://code.example/npm/@acme/one/-/one-1.0.0.tgz", TOKEN],
  ["POST", "https://code.example/npm/-/npm/v1/security/advisories/bulk", TOKEN],
  ["PUT", "https://code.example/npm/@acme%2fone", null],
  ["GET", "https://code.example/npm/-/npm/v1/tokens", null],
  ["GET", "https://code.example/repositories", null],
  ["GET", "https://code.example/npm/..%2frepositories", null],
  ["GET", "http://code.example/npm/one", null],
  ["GET", "https://code.example:8443/npm/one", null],
])("the token only reads packages from its own address: %s %s", (method, address, token) => {
  const privateRegistries = [{ url: "https://code.example/npm/", scope: null, token: TOKEN }];
  expect(tokenFor({ privateRegistries }, method, new URL(address))).toBe(token);
});
