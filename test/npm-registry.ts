// An npm registry on loopback, for packages that a test makes up.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { listenOnLoopback, scratchFolder } from "./loopback";

export const ADVISORY = { title: "Runs what it is given", severity: "high", url: "https://advisories.example/1" };

/** A package whose module exports its own name. The same manifest gives the same bytes. */
export function tarballOf(manifest, folder = scratchFolder()) {
  mkdirSync(join(folder, "package"), { recursive: true });
  writeFileSync(join(folder, "package/package.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "package/index.js"), `module.exports = ${JSON.stringify(manifest.name)};`);
  return execFileSync("tar", ["-cz", "--mtime=2020-01-01", "--sort=name", "-C", folder, "package"]);
}

/** `packages` are manifests by name, each at 1.0.0. An audit finds `ADVISORY` in the one named `vulnerable`. */
export async function anNpmRegistry(packages, { certificate, token, vulnerable } = {}) {
  const requests = [];
  const documents = new Map();
  const listener = (request, response) => {
    const path = decodeURIComponent(new URL(request.url, url).pathname);
    const { authorization } = request.headers;
    requests.push({ method: request.method, path, authorization });
    request.resume();
    if (token && authorization !== `Bearer ${token}`) return response.writeHead(401).end(`Unknown: ${authorization}`);
    const document = documents.get(path);
    if (Buffer.isBuffer(document)) return response.end(document);
    response
      .writeHead(document ? 200 : 404, { "content-type": "application/json" })
      .end(JSON.stringify(document ?? {}));
  };
  const host = await listenOnLoopback(
    certificate ? https.createServer(certificate, listener) : http.createServer(listener),
  );
  const url = `${certificate ? "https" : "http"}://${host}/`;

  for (const [name, fields] of Object.entries(packages)) {
    const manifest = { name, version: "1.0.0", ...fields };
    const tarball = tarballOf(manifest);
    const path = `${name}/-/${name.split("/").at(-1)}-1.0.0.tgz`;
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const dist = { tarball: url + path, integrity, shasum: createHash("sha1").update(tarball).digest("hex") };
    documents.set(`/${path}`, tarball).set(`/${name}`, {
      name,
      "dist-tags": { latest: "1.0.0" },
      versions: { "1.0.0": { ...manifest, dist } },
      time: { "1.0.0": "2020-01-01T00:00:00.000Z" },
    });
  }
  if (vulnerable) {
    const advisory = { id: 1, ...ADVISORY, vulnerable_versions: "<2.0.0", cwe: [], cvss: { score: 8 } };
    const findings = [{ version: "1.0.0", paths: [vulnerable] }];
    const report = {
      advisories: { 1: { ...advisory, module_name: vulnerable, findings, cves: [] } },
      actions: [],
      muted: [],
      metadata: { vulnerabilities: { info: 0, low: 0, moderate: 0, high: 1, critical: 0 }, totalDependencies: 1 },
    };
    documents.set("/-/npm/v1/security/advisories/bulk", { [vulnerable]: [advisory] });
    documents.set("/-/npm/v1/security/audits", report).set("/-/npm/v1/security/audits/quick", report);
  }
  return { url, host, requests, downloads: () => requests.filter(({ path }) => path.endsWith(".tgz")).length };
}
