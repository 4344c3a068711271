import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Each git and each sandbox is a fork, which costs time for every page that malloc holds. So it holds few, and large ones. */
const CHEAP_TO_FORK = "glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:glibc.malloc.mmap_threshold=262144";

/** These need no service, and none is started for them. */
const PURE = ["lib/{core,prompts,contracts,client,cli}/**/*.test.ts", "app/!(api|git)/**/*.test.{ts,tsx}"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Tests also wait, so there is one more than cores. Each holds a pool of connections to the one Postgres.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    isolate: false,
    // As in the product: optimising Prisma's query compiler at once costs seconds.
    execArgv: ["--wasm-tiering-budget=50000000"],
    env: { PROOFLINE_LOG_LEVEL: process.env.PROOFLINE_LOG_LEVEL ?? "error", GLIBC_TUNABLES: CHEAP_TO_FORK },
    projects: [
      { extends: true, test: { name: "pure", include: PURE, testTimeout: 120_000 } },
      {
        extends: true,
        test: {
          name: "services",
          include: ["{app,lib,scripts,test,workers}/**/*.test.ts"],
          exclude: [...PURE, "test/package/**"],
          globalSetup: ["test/setup/postgres.ts", "test/setup/brief-reader.ts"],
          setupFiles: "test/setup/each-file.ts",
          testTimeout: 400_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
