import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { config } from "./config";

const CIPHER = "aes-256-gcm";
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const WRAPPED_KEY_BYTES = NONCE_BYTES + KEY_BYTES + TAG_BYTES;

/** Whose a secret is, such as `[orgId, vendor]`. A sealed value that is copied to another owner's row does not open. */
export type SecretOwner = readonly string[];

/** The first seals, and any of them opens. */
export type EncryptionKeys = readonly [Buffer, ...Buffer[]];

/**
 * Each secret has a key of its own, which the encryption key wraps. Rotation wraps that anew, and so needs to know
 * neither the secret nor its owner. Store the result in a column whose name begins with `sealed`, where it looks.
 */
export function sealSecret(secret: string, owner: SecretOwner): string {
  const ownKey = randomBytes(KEY_BYTES);
  const wrapped = encrypt(config().encryptionKeys[0], ownKey);
  return Buffer.concat([wrapped, encrypt(ownKey, Buffer.from(secret), owner)]).toString("base64");
}

/** Null if the value was altered, is another owner's, or was sealed with another encryption key. */
export function openSecret(sealed: string, owner: SecretOwner): string | null {
  const { ownKey, body } = unwrap(sealed, config().encryptionKeys);
  return (ownKey && decrypt(ownKey, body, owner)?.toString()) ?? null;
}

/** As the first key would have sealed it: the very same text if it did, and null if none of the keys did. */
export function resealSecret(sealed: string, keys: EncryptionKeys): string | null {
  const [current, ...others] = keys;
  if (unwrap(sealed, [current]).ownKey) return sealed;
  const { ownKey, body } = unwrap(sealed, others);
  return ownKey && Buffer.concat([encrypt(current, ownKey), body]).toString("base64");
}

function unwrap(sealed: string, keys: readonly Buffer[]): { ownKey: Buffer | null; body: Buffer } {
  const bytes = Buffer.from(sealed, "base64");
  const ownKey = keys.map((key) => decrypt(key, bytes.subarray(0, WRAPPED_KEY_BYTES))).find(Boolean) ?? null;
  return { ownKey, body: bytes.subarray(WRAPPED_KEY_BYTES) };
}

function encrypt(key: Buffer, plain: Buffer, owner: SecretOwner = []): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
  cipher.setAAD(Buffer.from(JSON.stringify(owner)));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: Buffer, bytes: Buffer, owner: SecretOwner = []): Buffer | null {
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(JSON.stringify(owner))).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch {
    return null;
  }
}
