import { readSettings, type Settings } from "../launch/settings";
import { rotateEncryptionKey } from "../rotation/encryption-key";
import { rotateDatabasePassword, rotateRedisPassword, rotateSignInSecret } from "../rotation/stored-secrets";
import { Refusal } from "../support/refusal";

/** Each says what it did. */
const ROTATIONS = new Map<string, (settings: Settings) => string | Promise<string>>([
  ["encryption-key", rotateEncryptionKey],
  ["sign-in-secret", rotateSignInSecret],
  ["database-password", rotateDatabasePassword],
  ["redis-password", rotateRedisPassword],
]);

export async function main([name = "", ...rest]: string[]): Promise<void> {
  const rotate = ROTATIONS.get(name);
  if (!rotate || rest.length > 0) throw new Refusal(`Name one secret to rotate: ${[...ROTATIONS.keys()].join(", ")}.`);
  console.log(await rotate(readSettings(process.env)));
}
