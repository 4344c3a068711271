import { afterAll, beforeAll } from "vitest";

/** What npm, pip and micromamba said of their settings. It takes them a second, so it lasts from one file to the next. */
export const REGISTRIES = Symbol.for("proofline.registries");

/** For a file that changes those settings before its first session. */
export function withOwnRegistries() {
  const forget = () => void delete globalThis[REGISTRIES];
  beforeAll(forget);
  afterAll(forget);
}
