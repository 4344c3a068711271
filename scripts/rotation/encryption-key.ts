import { counted } from "@/lib/core/text";
import { encryptionKeysOf } from "@/lib/platform/config";
import { withConnection } from "../database/connection";
import { newSecret, saveSecrets } from "../launch/secrets";
import type { Settings } from "../launch/settings";
import { withDatabase, withLiveDatabase } from "../launch/with-database";
import { Refusal } from "../support/refusal";
import { resealAll, type Tally } from "./reseal";
import { claimSecrets } from "./stored-secrets";

export function rotateEncryptionKey(settings: Settings): Promise<string> {
  return settings.encryptionKey ? toOperatorsKey(settings, settings.encryptionKey) : toNewKey(settings);
}

async function toOperatorsKey(settings: Settings, key: string): Promise<string> {
  if (!settings.fallbackEncryptionKey) {
    throw new Refusal("Set PROOFLINE_ENCRYPTION_KEY to the new key and PROOFLINE_FALLBACK_ENCRYPTION_KEY to the old.");
  }
  const keys = encryptionKeysOf(key, settings.fallbackEncryptionKey);
  const tally = await withLiveDatabase(settings, (url) => withConnection(url, (db) => resealAll(db, keys)));
  if (tally.unreadable > 0) throw new Refusal(`${inWords(tally)} Check both keys before you discard either.`);
  return `${inWords(tally)} PROOFLINE_FALLBACK_ENCRYPTION_KEY can be removed.`;
}

/** Both keys are on disk for as long as either is needed, so an interruption loses nothing, and a rerun finishes. */
async function toNewKey(settings: Settings): Promise<string> {
  const stored = claimSecrets(settings);
  const secrets = stored.fallbackEncryptionKey
    ? stored
    : { ...stored, encryptionKey: newSecret(), fallbackEncryptionKey: stored.encryptionKey };
  const keys = encryptionKeysOf(secrets.encryptionKey, secrets.fallbackEncryptionKey);
  const tally = await withDatabase(settings, (url) => {
    saveSecrets(settings.dataDir, secrets);
    return withConnection(url, (db) => resealAll(db, keys));
  });
  saveSecrets(settings.dataDir, { ...secrets, fallbackEncryptionKey: undefined });
  return inWords(tally);
}

function inWords({ resealed, unreadable }: Tally): string {
  const moved = `Moved ${counted(resealed, "stored secret")} to the new key.`;
  return unreadable === 0 ? moved : `${moved} Neither key opens ${unreadable} more.`;
}
