import { existsSync, readdirSync } from "node:fs";
import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Client } from "pg";
import { HEADS } from "@/lib/git/branches";
import { git } from "@/lib/git/run-git";
import { withConnection } from "../database/connection";
import { claimDataFolder } from "../launch/data-folder";
import { loadSecrets, saveSecrets } from "../launch/secrets";
import { requireRepositoryStore } from "../launch/servers";
import type { Settings } from "../launch/settings";
import { withDatabase } from "../launch/with-database";
import { prepareMachine } from "../setup/machine";
import { messageOf, Refusal } from "../support/refusal";
import { DUMP, fingerprintOf, type Manifest, readManifest, REPOSITORIES } from "./manifest";
import { runPostgresTool } from "./postgres-tools";
import { listProjects, pathInStore } from "./projects";

/** Only into an empty database and an empty store, so that it can never destroy anything. */
export async function restore(settings: Settings, folder: string): Promise<Manifest> {
  const manifest = readManifest(folder);
  requireKey(settings, manifest);
  await requireRepositoryStore(settings);
  if (entriesOf(settings.repositoryDir).length > 0) {
    throw new Refusal(`${settings.repositoryDir} holds repositories already. Restore into a new or empty place.`);
  }
  if (!settings.databaseUrl || !settings.encryptionKey) claimDataFolder(settings.dataDir);
  await prepareMachine({ postgres: !settings.databaseUrl, redis: false, browser: false, sandbox: false });

  await withDatabase(settings, async (ownerUrl) => {
    await withConnection(ownerUrl, requireEmpty);
    if (!settings.encryptionKey) saveSecrets(settings.dataDir, { ...loadSecrets(settings.dataDir), ...manifest.keys });
    try {
      await cp(join(folder, REPOSITORIES), settings.repositoryDir, { recursive: true });
      await runPostgresTool("pg_restore", ownerUrl, ["--single-transaction", join(folder, DUMP)]);
    } catch (error) {
      for (const name of entriesOf(settings.repositoryDir)) {
        await rm(join(settings.repositoryDir, name), { recursive: true, force: true });
      }
      throw new Refusal(`The restore failed, and was undone: ${messageOf(error)}`);
    }
    await withConnection(ownerUrl, (db) => reconcile(db, manifest, settings.repositoryDir));
  });
  return manifest;
}

function requireKey({ encryptionKey, fallbackEncryptionKey }: Settings, { keys, keyFingerprint }: Manifest): void {
  const available = encryptionKey ? [encryptionKey, fallbackEncryptionKey] : [keys?.encryptionKey];
  if (available.some((key) => key && fingerprintOf(key) === keyFingerprint)) return;
  throw new Refusal(
    `Set PROOFLINE_ENCRYPTION_KEY to the key that this backup was taken with${keys ? ", which is in its backup.json" : ""}. No other opens its stored secrets.`,
  );
}

function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => name !== "lost+found") : [];
}

async function requireEmpty(db: Client): Promise<void> {
  const { rowCount } = await db.query("SELECT FROM pg_tables WHERE schemaname = current_schema");
  if (rowCount) throw new Refusal("The database has tables already. Restore into a new one, before any start on it.");
}

async function reconcile(db: Client, { deletedProjects }: Manifest, store: string): Promise<void> {
  await db.query("SET app.all_orgs = 'on'");
  await db.query('DELETE FROM "Project" WHERE id = ANY($1)', [deletedProjects]);
  await db.query('DELETE FROM "Worker"');
  for (const project of await listProjects(db)) {
    const path = join(store, pathInStore(project));
    // Object storage keeps no empty folder, and git knows a repository by these.
    for (const name of ["refs", "objects"]) await mkdir(join(path, name), { recursive: true });
    await noteMovedBranches(db, project.id, path);
  }
}

/** The repository was copied after the dump, so even an ended run's branch may be ahead, or gone. The sweeper puts it back. */
async function noteMovedBranches(db: Client, projectId: string, path: string): Promise<void> {
  const branches = await git({ path }, ["for-each-ref", "--format=%(objectname) %(refname:lstrip=2)", HEADS]);
  await db.query(
    `UPDATE "Run" SET "branchCommit" = NULL
     WHERE "projectId" = $1 AND "headCommit" || ' ' || branch NOT IN (SELECT unnest($2::text[]))`,
    [projectId, branches.split("\n")],
  );
}
