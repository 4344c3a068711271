import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Refusal } from "../support/refusal";

const secret = z.string().regex(/^[0-9a-f]{64}$/);

const secretsSchema = z.object({
  encryptionKey: secret,
  signInSecret: secret,
  databaseAdminPassword: secret,
  databaseAppPassword: secret,
  redisPassword: secret,
});

export type Secrets = z.infer<typeof secretsSchema>;

/** Made at the first start and never again: a new encryption key would make every stored provider key unreadable. */
export function loadSecrets(dataDir: string): Secrets {
  const file = join(dataDir, "secrets.json");
  const isInUse = ["postgres", "repositories"].some((name) => existsSync(join(dataDir, name)));
  if (!existsSync(file) && !isInUse) generate(file);
  try {
    return secretsSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw new Refusal(`${file} is missing or damaged, and the data beside it needs it. Restore it from a backup.`);
  }
}

function generate(file: string): void {
  const secrets = Object.keys(secretsSchema.shape).map((name) => [name, randomBytes(32).toString("hex")]);
  const draft = `${file}.draft`;
  writeFileSync(draft, JSON.stringify(Object.fromEntries(secrets), null, 2), { mode: 0o600, flush: true });
  renameSync(draft, file);
}
