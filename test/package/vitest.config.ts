import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const root = resolve(import.meta.dirname, "../..");

/** Each file is a stage of `npm test`. An installed Proofline starts its own services. */
export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: { include: ["test/package/*.test.ts"], testTimeout: 1_800_000, hookTimeout: 120_000 },
});
