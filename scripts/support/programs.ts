import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

export const isRoot = process.getuid?.() === 0;

/** The path of the first of `names` that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  return names.flatMap((name) => pathFolders().map((folder) => join(folder, name))).find(isExecutable);
}

export function findChromium(): string | undefined {
  return findProgram("chromium", "chromium-browser", "google-chrome");
}

/** Chromium without its windows, which the browser tests would open anew for each person. */
export function findHeadlessChromium(): string | undefined {
  return findProgram("chromium-headless-shell");
}

/** Debian keeps it off an ordinary user's PATH. */
export function findNginx(): string | undefined {
  return findProgram("nginx") ?? ["/usr/sbin/nginx"].find(isExecutable);
}

/** The folders that hold a PostgreSQL server. Debian keeps one for each major version, off PATH: newest first. */
export function postgresInstallations(): string[] {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((major) => join(DEBIAN_POSTGRES, major, "bin"));
  return [...debian, ...pathFolders()].filter((folder) =>
    ["initdb", "postgres"].every((program) => isExecutable(join(folder, program))),
  );
}

function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(Boolean);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
