import { existsSync } from "node:fs";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makeFolder, provideFiles, type SessionDirectory } from "./directory";
import type { Mount } from "./sandbox/driver";
import { OUR_PROGRAMS } from "./session";

/** The programs themselves: the distributions' wrappers read /etc, which a sandbox does not have. */
const PLACES = [
  "/usr/lib/chromium/chromium",
  "/usr/lib/chromium/chrome",
  "/usr/lib64/chromium-browser/chromium-browser",
];
const FONT_SETTINGS = "/etc/fonts";
const CHROMIUM = `${OUR_PROGRAMS}/chromium`;
/** It is in a sandbox already. Its calls home would each count as a refused host. */
const FLAGS = "--no-sandbox --disable-gpu --disable-background-networking --disable-component-update --no-first-run";

/** Playwright takes no path from a variable. It looks in a folder named for its release's own build of Chromium. */
const PLAYWRIGHT = {
  builds: { from: 1000, to: 1500 },
  folders: ["chromium", "chromium_headless_shell", "ffmpeg"],
  programs: [
    "chrome-linux/chrome",
    "chrome-linux/headless_shell",
    ...["linux64", "linux-arm64"].flatMap((system) => [
      `chrome-${system}/chrome`,
      `chrome-headless-shell-${system}/chrome-headless-shell`,
    ]),
  ],
};

export const BROWSER_VARIABLES = {
  CHROME_BIN: CHROMIUM,
  CHROME_PATH: CHROMIUM,
  PUPPETEER_EXECUTABLE_PATH: CHROMIUM,
  PUPPETEER_SKIP_DOWNLOAD: "true",
  PLAYWRIGHT_SKIP_BROWSER_GC: "1",
  PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS: "1",
};

export function findBrowser(): string | null {
  return PLACES.find((path) => existsSync(path)) ?? null;
}

/** Call it before anything has run in the session, while its home can still be trusted. */
export async function provideBrowser(directory: SessionDirectory, program: string): Promise<Mount[]> {
  await standInForPlaywright(directory.home);
  const wrapper = await provideFiles(directory, { [CHROMIUM]: `#!/bin/sh\nexec ${program} ${FLAGS} "$@"\n` }, 0o755);
  return [...wrapper, ...(existsSync(FONT_SETTINGS) ? [{ source: FONT_SETTINGS, target: FONT_SETTINGS }] : [])];
}

async function standInForPlaywright(home: string): Promise<void> {
  const browsers = join(home, ".cache/ms-playwright");
  const system = join(browsers, "system");
  for (const folder of [dirname(browsers), browsers, system]) await makeFolder(folder);
  await writeFile(join(system, "INSTALLATION_COMPLETE"), "");
  for (const program of PLAYWRIGHT.programs) {
    await mkdir(dirname(join(system, program)), { recursive: true });
    await symlink(CHROMIUM, join(system, program));
  }

  const { builds, folders } = PLAYWRIGHT;
  for (let build = builds.from; build <= builds.to; build++) {
    await Promise.all(folders.map((folder) => symlink("system", join(browsers, `${folder}-${build}`))));
  }
}
