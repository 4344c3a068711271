import { createHash, randomBytes } from "node:crypto";

/** The prefix lets a secret scanner know a leaked token. */
export function newTokenSecret(): string {
  return `plt_${randomBytes(32).toString("hex")}`;
}

/** For a link: an invitation, a reset or a verification. */
export function newLinkToken(): string {
  return randomBytes(32).toString("hex");
}

/** 256 random bits cannot be guessed, so a fast hash is enough, and a token can be looked up by it. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
