import { randomBytes } from "node:crypto";

/** 96 random bits, safe in an address, a path and a git ref. The prefix says what it names: `run_…`. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString("hex")}`;
}
