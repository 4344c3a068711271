import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { freePort } from "@/scripts/support/ports";
import { scratchFolder } from "./loopback";
import { tarballOf } from "./npm-registry";

const PROGRAM = createRequire(import.meta.url).resolve("verdaccio/bin/verdaccio");

/** A real private registry on loopback, which gives `manifest`'s package only to those with its token. */
export async function aVerdaccio(manifest) {
  const folder = scratchFolder();
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}/`;
  const settings = {
    storage: "./storage",
    auth: { htpasswd: { file: "./htpasswd" } },
    packages: { "**": { access: "$authenticated", publish: "$authenticated" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(settings));
  const server = execa(process.execPath, [PROGRAM, "--config", "config.yaml", "--listen", host], {
    cwd: folder,
    reject: false,
  });
  onTestFinished(async () => void (server.kill() && (await server)));
  await vi.waitFor(() => fetch(`${url}-/ping`), { timeout: 120_000, interval: 200 });

  const account = JSON.stringify({ name: "publisher", password: "made-up-password" });
  const signUp = { method: "PUT", headers: { "content-type": "application/json" }, body: account };
  const { token } = await (await fetch(`${url}-/user/org.couchdb.user:publisher`, signUp)).json();
  writeFileSync(join(folder, "package.tgz"), tarballOf(manifest));
  await execa("npm", ["publish", "./package.tgz", `--registry=${url}`, `--//${host}/:_authToken=${token}`], {
    cwd: folder,
  });
  return { url, host, token };
}
