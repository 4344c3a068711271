// A real Gitea on loopback. It comes from conda-forge, once for each checkout.
import { randomUUID } from "node:crypto";
import { chownSync, copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { startChild } from "@/scripts/services/child";
import { freePort } from "@/scripts/support/ports";
import { makeFolder, removeFolder } from "../setup/folders";

const VERSION = "1.25";
const KEPT = join(import.meta.dirname, "../../node_modules/.cache", `gitea-${VERSION}`);
/** Gitea does not run as root. */
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;

async function install() {
  if (existsSync(KEPT)) return;
  const folder = makeFolder();
  const prefix = join(folder, "gitea");
  const only = ["--no-deps", "--override-channels", "--channel", "conda-forge"];
  await execa("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...only, `gitea=${VERSION}`]);
  const draft = `${KEPT}.${randomUUID()}`;
  mkdirSync(join(KEPT, ".."), { recursive: true });
  copyFileSync(join(prefix, "bin/gitea"), draft);
  renameSync(draft, KEPT);
  removeFolder(folder);
}

const settings = (folder, port) => `
WORK_PATH = ${folder}
[server]
PROTOCOL = https
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = https://127.0.0.1:${port}/
CERT_FILE = ${folder}/certificate.pem
KEY_FILE = ${folder}/key.pem
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = loopback
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

/** This process must trust `certificate`. `api` calls as the user `team`, whose token is `token`. */
export async function startGitea(certificate) {
  await install();
  const [folder, port] = [makeFolder(), await freePort()];
  // Where the checkout is, that other user may not be able to look.
  const program = join(folder, "gitea");
  copyFileSync(KEPT, program);
  const files = { "app.ini": settings(folder, port), "certificate.pem": certificate.cert, "key.pem": certificate.key };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  if (NOBODY) for (const name of ["", ...readdirSync(folder)]) chownSync(join(folder, name), NOBODY.uid, NOBODY.gid);

  const env = { PATH: process.env.PATH, HOME: folder };
  const command = [program, "--config", join(folder, "app.ini")];
  const server = startChild({
    name: "Gitea",
    command: [...command, "web"],
    env,
    cwd: folder,
    user: NOBODY,
    quiet: true,
    stopSignal: "SIGTERM",
    graceSeconds: 0,
  });
  const url = `https://127.0.0.1:${port}`;
  await server.waitUntil(() =>
    fetch(`${url}/api/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );

  const user = [
    "--username",
    "team",
    "--email",
    "team@example.com",
    "--random-password",
    "--must-change-password=false",
  ];
  const { stdout } = await execa(
    program,
    [...command.slice(1), "admin", "user", "create", ...user, "--access-token", "--access-token-scopes", "all"],
    { ...NOBODY, env, extendEnv: false, cwd: folder },
  );
  const [token] = /\b[0-9a-f]{40}\b/.exec(stdout);

  async function api(method, path, body?) {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`Gitea answered ${method} ${path} with ${response.status}: ${text}`);
    return response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  }

  return {
    url,
    token,
    api,
    async stop() {
      await server.stop();
      removeFolder(folder);
    },
  };
}
