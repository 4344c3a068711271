import { createHmac, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { keySchema } from "@/lib/platform/config";
import { Refusal } from "../support/refusal";
import type { Settings } from "./settings";

const secretsSchema = z.object({
  encryptionKey: keySchema,
  /** Only while a rotation is under way. */
  fallbackEncryptionKey: keySchema.optional(),
  signInSecret: keySchema,
  databasePassword: keySchema,
  redisPassword: keySchema,
});

/** What a data folder keeps in secrets.json. */
export type Secrets = z.infer<typeof secretsSchema>;

export type AppSecrets = Pick<Secrets, "encryptionKey" | "fallbackEncryptionKey" | "signInSecret">;

const fileIn = (dataDir: string): string => join(dataDir, "secrets.json");

export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

export function hasSecrets(dataDir: string): boolean {
  return existsSync(fileIn(dataDir));
}

/** Made at the first start and never again: a new encryption key would make every stored provider key unreadable. */
export function loadSecrets(dataDir: string): Secrets {
  const isInUse = ["postgres", "repositories"].some((name) => existsSync(join(dataDir, name)));
  if (!hasSecrets(dataDir) && !isInUse) {
    saveSecrets(dataDir, {
      encryptionKey: newSecret(),
      signInSecret: newSecret(),
      databasePassword: newSecret(),
      redisPassword: newSecret(),
    });
  }
  try {
    return secretsSchema.parse(JSON.parse(readFileSync(fileIn(dataDir), "utf8")));
  } catch {
    throw new Refusal(
      `${fileIn(dataDir)} is missing or damaged, and the data beside it needs it. Restore it from a backup.`,
    );
  }
}

export function saveSecrets(dataDir: string, secrets: Secrets): void {
  const draft = `${fileIn(dataDir)}.draft`;
  writeFileSync(draft, JSON.stringify(secrets, null, 2), { mode: 0o600, flush: true });
  renameSync(draft, fileIn(dataDir));
}

/** The operator's where they are set, and otherwise the data folder's. */
export function appSecrets(settings: Settings): AppSecrets {
  const { encryptionKey, fallbackEncryptionKey } = encryptionSecrets(settings);
  const signInSecret = settings.signInSecret ?? loadSecrets(settings.dataDir).signInSecret;
  return { encryptionKey, fallbackEncryptionKey, signInSecret };
}

export function encryptionSecrets(settings: Settings): Omit<AppSecrets, "signInSecret"> {
  const { encryptionKey, fallbackEncryptionKey } = settings;
  if (encryptionKey) return { encryptionKey, fallbackEncryptionKey };
  const stored = loadSecrets(settings.dataDir);
  return { encryptionKey: stored.encryptionKey, fallbackEncryptionKey: stored.fallbackEncryptionKey };
}

/** For the restricted role that Proofline makes. Derived, so that all processes agree on it with no further setting. */
export function appRolePassword({ signInSecret }: AppSecrets): string {
  return createHmac("sha256", signInSecret).update("database role").digest("hex");
}
