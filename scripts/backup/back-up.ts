import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join, relative } from "node:path";
import { execa } from "execa";
import type { Client } from "pg";
import { BACKUP_LOCK } from "@/lib/platform/backup-lock";
import { withConnection } from "../database/connection";
import { encryptionSecrets } from "../launch/secrets";
import type { Settings } from "../launch/settings";
import { withLiveDatabase } from "../launch/with-database";
import { messageOf, Refusal } from "../support/refusal";
import { copyRepository } from "./copy-repository";
import { DUMP, fingerprintOf, REPOSITORIES, writeManifest } from "./manifest";
import { runPostgresTool } from "./postgres-tools";
import { listProjects, pathInStore } from "./projects";

/**
 * The database as of one moment, and then the repositories. A commit is pinned before any row names it, and nothing
 * is unpinned while the lock is held, so they have all that the dump refers to. Returns how many projects it holds.
 */
export async function backUp(settings: Settings, folder: string): Promise<number> {
  if (existsSync(folder)) throw new Refusal(`${folder} exists already. Name a new folder for each backup.`);
  if (!relative(settings.repositoryDir, folder).startsWith("..")) {
    throw new Refusal("A backup cannot be put inside the repository store.");
  }
  return withLiveDatabase(settings, async (ownerUrl) => {
    try {
      await mkdir(join(folder, REPOSITORIES), { recursive: true, mode: 0o700 });
      return await withConnection(ownerUrl, (db) => fill(folder, settings, db, ownerUrl));
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      throw new Refusal(`The backup failed, and nothing of it was kept: ${messageOf(error)}`);
    }
  });
}

async function fill(folder: string, settings: Settings, db: Client, ownerUrl: string): Promise<number> {
  const keys = encryptionSecrets(settings);
  await db.query(`SET app.all_orgs = 'on'; SELECT pg_advisory_lock(${BACKUP_LOCK})`);

  await db.query("BEGIN ISOLATION LEVEL REPEATABLE READ");
  const takenAt = new Date().toISOString();
  const { rows } = await db.query<{ snapshot: string }>("SELECT pg_export_snapshot() AS snapshot");
  const projects = await listProjects(db);
  const options = ["--format=custom", "--enable-row-security", `--snapshot=${rows[0]?.snapshot}`];
  await runPostgresTool("pg_dump", ownerUrl, [...options, `--file=${join(folder, DUMP)}`]);
  await db.query("COMMIT");

  const failures = new Map<string, unknown>();
  for (const project of projects) {
    const path = pathInStore(project);
    await copyRepository(join(settings.repositoryDir, path), join(folder, REPOSITORIES, path)).catch((error: unknown) =>
      failures.set(project.id, error),
    );
  }
  const remaining = new Set((await listProjects(db)).map(({ id }) => id));
  for (const [id, error] of failures) if (remaining.has(id)) throw error;

  const deleted = projects.filter(({ id }) => !remaining.has(id));
  for (const project of deleted) {
    await rm(join(folder, REPOSITORIES, pathInStore(project)), { recursive: true, force: true });
  }
  await execa("sync", ["--file-system", folder]);
  writeManifest(folder, {
    format: 1,
    takenAt,
    keyFingerprint: fingerprintOf(keys.encryptionKey),
    keys: settings.encryptionKey ? undefined : keys,
    deletedProjects: deleted.map(({ id }) => id),
  });
  return projects.length - deleted.length;
}
