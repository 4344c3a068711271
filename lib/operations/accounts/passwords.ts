import { hash, verify } from "@node-rs/argon2";

/** Argon2id. Normalised, because keyboards differ in how they spell an accented letter. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** Without a hash it does the same work, so that the time taken does not tell who has an account. */
export async function passwordMatches(password: string, passwordHash: string | undefined): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize("NFKC"));
  await hashPassword(password);
  return false;
}
