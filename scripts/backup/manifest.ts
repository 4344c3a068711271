import { createHmac } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { keySchema } from "@/lib/platform/config";
import { Refusal } from "../support/refusal";

const MANIFEST = "backup.json";
export const DUMP = "database.dump";
export const REPOSITORIES = "repositories";

const manifestSchema = z.object({
  format: z.literal(1),
  takenAt: z.iso.datetime(),
  /** Tells the encryption key from another, without giving it away. */
  keyFingerprint: z.string(),
  /** Only those that Proofline made itself. A key from the environment is the operator's to keep. */
  keys: z.object({ encryptionKey: keySchema, fallbackEncryptionKey: keySchema.optional() }).optional(),
  /** Deleted while the backup was taken: the dump has them, and their repositories may be incomplete. */
  deletedProjects: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function fingerprintOf(key: string): string {
  return createHmac("sha256", Buffer.from(key, "hex")).update("backup").digest("hex");
}

/** Written last, so a backup that has one is whole. */
export function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, MANIFEST), JSON.stringify(manifest, null, 2), { mode: 0o600, flush: true });
}

export function readManifest(folder: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), "utf8")));
  } catch {
    throw new Refusal(`${folder} is not a whole backup of this Proofline: its ${MANIFEST} is missing or unreadable.`);
  }
}

/** A relative one starts where the person typed the command. */
export function folderArgument(command: string, [folder, ...rest]: string[]): string {
  if (!folder || folder.startsWith("-") || rest.length > 0) throw new Refusal(`Name one folder: ${command} FOLDER`);
  return resolve(process.env.INIT_CWD ?? ".", folder);
}
