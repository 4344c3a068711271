import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, request } from "@playwright/test";
import { startChild } from "@/scripts/services/child";
import { freePort } from "@/scripts/support/ports";
import { findNginx } from "@/scripts/support/programs";
import { certificateIn } from "@/test/certificate";
import { makeFolder, removeFolder } from "@/test/setup/folders";

const TEMPORARY_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

function documentedServers(changes) {
  let servers = /```nginx\n(.*?)```/s.exec(readFileSync("docs/shared-server.md", "utf8"))[1];
  for (const [documented, here] of Object.entries(changes)) {
    expect(servers).toContain(documented);
    servers = servers.replace(documented, here);
  }
  return servers;
}

/** A real nginx on loopback, configured by docs/shared-server.md, in front of the product at `upstream`. */
export async function startNginx(port, upstream) {
  const folder = makeFolder();
  const certificate = certificateIn(folder);
  const servers = documentedServers({
    "listen 80": `listen 127.0.0.1:${await freePort()}`,
    "listen 443": `listen 127.0.0.1:${port}`,
    "/etc/ssl/proofline/fullchain.pem": certificate.path,
    "/etc/ssl/proofline/privkey.pem": certificate.keyPath,
    "http://127.0.0.1:3000": upstream,
  });
  const temporary = TEMPORARY_FOLDERS.map((name) => `${name}_temp_path ${name};`).join(" ");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary}\n${servers}}`,
  );

  const command = [findNginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  const env = { PATH: process.env.PATH };
  const nginx = startChild({ name: "nginx", command, env, quiet: true, stopSignal: "SIGTERM", graceSeconds: 5 });
  const client = await request.newContext({ ignoreHTTPSErrors: true });
  await nginx.waitUntil(() => client.get(`https://127.0.0.1:${port}/api/health`).then(Boolean, () => false));
  await client.dispose();

  return {
    certificate: certificate.path,
    async stop() {
      await nginx.stop();
      removeFolder(folder);
    },
  };
}
