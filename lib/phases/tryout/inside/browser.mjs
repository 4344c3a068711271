// Runs inside a sandbox, for the engine's screenshots and for the tester's own scripts.
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

/** The programs themselves come first: the distributions' wrappers read /etc, which a sandbox does not have. */
const PLACES = [
  "/usr/lib/chromium/chromium",
  "/usr/lib/chromium/chrome",
  "/usr/lib64/chromium-browser/chromium-browser",
  "/usr/bin/chromium",
];

export function launchBrowser() {
  const executablePath = PLACES.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error("Chromium is not installed on the worker's machine. On Debian: apt-get install chromium.");
  }
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server"],
    env: { HOME: "/tmp", FONTCONFIG_PATH: "/opt/tryout/fonts" },
  });
}
