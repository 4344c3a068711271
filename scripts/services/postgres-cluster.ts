import { existsSync } from "node:fs";
import { chown, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { isRoot, postgresInstallations } from "../support/programs";
import { Refusal } from "../support/refusal";
import type { ChildSpec } from "./child";

export const ADMIN_ROLE = "proofline_admin";

interface Cluster {
  /** The server program of the major version that wrote the files. */
  program: string;
  user: ChildSpec["user"];
}

/** Makes the cluster in `folder` unless it is there. */
export async function openCluster(folder: string, password: string): Promise<Cluster> {
  const user = await clusterOwner();
  if (!existsSync(folder)) await createCluster(folder, password, user);
  return { program: await serverFor(folder), user };
}

/** Postgres refuses to run as root. */
async function clusterOwner(): Promise<Cluster["user"]> {
  if (!isRoot) return undefined;
  const { stdout } = await execa("getent", ["passwd", "postgres"], { reject: false });
  const [, , uid, gid] = stdout.split(":");
  if (!uid) throw new Refusal("As root, Proofline runs Postgres as the user postgres, which this machine lacks.");
  return { uid: Number(uid), gid: Number(gid) };
}

/** Made aside and then moved, so that a start which is killed half-way leaves no half of a cluster. */
async function createCluster(folder: string, password: string, user: Cluster["user"]): Promise<void> {
  const [programs] = postgresInstallations();
  if (!programs) throw new Refusal("PostgreSQL is not installed.");
  const draft = `${folder}.draft`;
  const [files, passwordFile] = [join(draft, "files"), join(draft, "password")];
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await writeFile(passwordFile, password);
  if (user) for (const path of [draft, passwordFile]) await chown(path, user.uid, user.gid);

  // Left to itself, initdb trusts every local connection and takes its encoding from LANG.
  const options = ["--auth=scram-sha-256", `--pwfile=${passwordFile}`, "--encoding=UTF8", "--locale=C.UTF-8"];
  const result = await execa(join(programs, "initdb"), [`--username=${ADMIN_ROLE}`, ...options, files], {
    ...user,
    cwd: "/",
    extendEnv: false,
    reject: false,
  });
  if (result.failed) throw new Refusal(`Could not make a database in ${folder}: ${result.stderr || result.message}`);
  await rename(files, folder);
  await rm(draft, { recursive: true });
}

async function serverFor(folder: string): Promise<string> {
  const major = (await readFile(join(folder, "PG_VERSION"), "utf8")).trim();
  for (const programs of postgresInstallations()) {
    const program = join(programs, "postgres");
    const { stdout } = await execa(program, ["--version"]);
    if (/\d+/.exec(stdout)?.[0] === major) return program;
  }
  throw new Refusal(`The database in ${folder} needs PostgreSQL ${major}. Install that version, or run pg_upgrade.`);
}
