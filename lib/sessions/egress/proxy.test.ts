import { writeFileSync } from "node:fs";
import http from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { expect, test, vi } from "vitest";
import { aCertificate, listenOnLoopback, scratchFolder } from "@/test/loopback";
import { anNpmRegistry } from "@/test/npm-registry";
import { aSession, mustRun, shell } from "@/test/sessions";
import { REGISTRIES_ONLY } from "./network";
import { readRegistries } from "./registries";

const aRegistry = (certificate) => anNpmRegistry({ plain: {}, "@team/scoped": {} }, { certificate });

async function aCompanyProxy() {
  const seen = new Set();
  const note = (request) => seen.add(`${request.method} ${atob(request.headers["proxy-authorization"].slice(6))}`);
  const server = http.createServer((request, response) => {
    note(request);
    http.get(request.url, (answer) => answer.pipe(response));
  });
  server.on("connect", (request, client) => {
    note(request);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, connect(request.url.split(":")[1], "127.0.0.1"), client, () => {});
  });
  return { host: await listenOnLoopback(server), seen };
}

/** What the real npm and pip make of these settings, and of none of the machine's. */
function operatorWith(npmrc, variables = {}) {
  const folder = scratchFolder();
  writeFileSync(join(folder, ".npmrc"), npmrc.join("\n"));
  const isolated = { HOME: folder, npm_config_globalconfig: join(folder, "none"), PIP_CONFIG_FILE: "/dev/null" };
  const found = readRegistries({ PATH: process.env.PATH, ...isolated, ...variables });
  return () => found;
}

const INSTALL = `npm install --fetch-retries=0 plain @team/scoped >&2; node -p 'require("plain") + " " + require("@team/scoped")'`;

test("npm installs from the operator's registries, and their credentials stay outside", async () => {
  const certificate = aCertificate();
  const [plain, scoped] = [await aRegistry(), await aRegistry(certificate)];
  const registries = operatorWith([
    `registry=http://operator:made-up-secret@${plain.host}/`,
    `@team:registry=${scoped.url}`,
    `//${scoped.host}/:_authToken=made-up-secret`,
    `cafile=${certificate.path}`,
  ]);
  const { session } = await aSession({ "package.json": "{}" }, { registries });

  expect(await mustRun(session, INSTALL)).toBe("plain @team/scoped\n");
  // A registry that is not on loopback is reached through the proxy's own port, as these now are.
  const again = `rm -r node_modules ~/.npm; export NO_PROXY= no_proxy=; ${INSTALL}`;
  expect(await mustRun(session, again)).toBe("plain @team/scoped\n");
  expect(await mustRun(session, "env; cat /etc/npmrc /etc/pip.conf ~/.npmrc ~/.yarnrc.yml")).not.toContain(
    "made-up-secret",
  );
  expect([...plain.requests, ...scoped.requests].filter(({ authorization }) => authorization)).toEqual([]);
});

test("installs go through the operator's own proxy, whose password stays outside", async () => {
  const certificate = aCertificate();
  const [plain, scoped, proxy] = [await aRegistry(), await aRegistry(certificate), await aCompanyProxy()];
  const registries = operatorWith(
    [
      `registry=${plain.url}`,
      `@team:registry=${scoped.url}`,
      `https-proxy=http://operator:made-up-secret@${proxy.host}`,
    ],
    { NODE_EXTRA_CA_CERTS: certificate.path },
  );
  const { session } = await aSession({ "package.json": "{}" }, { registries });

  expect(await mustRun(session, INSTALL)).toBe("plain @team/scoped\n");
  expect(proxy.seen).toEqual(new Set(["GET operator:made-up-secret", "CONNECT operator:made-up-secret"]));
  expect(await mustRun(session, "env; cat /etc/npmrc /etc/pip.conf ~/.npmrc ~/.yarnrc.yml")).not.toContain(
    "made-up-secret",
  );
});

test("another port of an allowed host is refused with the reason, and reported once in each launch", async () => {
  const [allowed, other] = [await aRegistry(), await aRegistry()];
  const onDenied = vi.fn();
  const registries = operatorWith([`registry=${allowed.url}`]);
  const { session } = await aSession(
    { "package.json": "{}" },
    { registries, network: { ...REGISTRIES_ONLY, onDenied } },
  );

  for (const scheme of ["http", "https"]) {
    const { exitCode, stderr } = await shell(
      session,
      `NO_PROXY= no_proxy= npm install --fetch-retries=0 --registry=${scheme}://${other.host}/ plain`,
    );
    expect(exitCode).toBe(1);
    expect(stderr).toContain(`${other.host} is not one of them`);
  }
  const denial = { host: other.host, cause: "not_allowed" };
  expect(onDenied.mock.calls).toEqual([[denial], [denial]]);
  expect(other.requests).toEqual([]);
});

test("a host that the operator exempts from their proxy is reached directly", async () => {
  const npmrc = ["registry=https://mirror.company.test/", "@team:registry=https://elsewhere.test:8443/"];
  const { routes } = await operatorWith(npmrc, { HTTPS_PROXY: "proxy.test:3128", NO_PROXY: "a.test, .company.test" })();

  expect(routes.get("mirror.company.test:443")).toBeNull();
  expect(routes.get("elsewhere.test:8443").href).toBe("http://proxy.test:3128/");
});

test("pip's indexes are allowed, and the public one brings its file host", async () => {
  const folder = scratchFolder();
  const listing = [
    "global.index-url='https://overruled.test/simple'",
    ":env:.index-url='https://pypi.org/simple'",
    "install.extra-index-url='\\nhttp://me:made-up@extra.test:81/simple\\nfile:///wheels'",
  ];
  writeFileSync(join(folder, "python3"), `#!/bin/sh\n/bin/cat <<'END'\n${listing.join("\n")}\nEND\n`, { mode: 0o755 });

  const { routes, pip } = await operatorWith(["registry=https://npm.test/"], { PATH: folder })();

  expect([...routes.keys()]).toEqual(["pypi.org:443", "extra.test:81", "files.pythonhosted.org:443", "npm.test:443"]);
  expect(pip).toEqual({ "index-url": "https://pypi.org/simple", "extra-index-url": "http://extra.test:81/simple" });
});
