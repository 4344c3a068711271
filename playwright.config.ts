import { defineConfig } from "@playwright/test";
import { findChromium, findHeadlessChromium } from "./scripts/support/programs";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/shared-product.ts",
  // Every test drives real CLIs and sandboxes, which keep a small machine busy.
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Set by the global set-up. Playwright reads this file again in each of its workers.
    baseURL: process.env.SHARED_PRODUCT_URL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    // With no GPU, a spinner keeps a core busy. Tracing costs as much, so it waits for `--trace on`.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: findHeadlessChromium() ?? findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // A name that is not a secure context, for tests of plain HTTP.
        "--host-resolver-rules=MAP proofline.test 127.0.0.1",
      ],
    },
  },
});
