import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findChromium, findHeadlessChromium, findNginx, findProgram, postgresInstallations } from "../support/programs";
import { Refusal } from "../support/refusal";
import { repairAsRoot } from "./as-root";

export interface Needs {
  postgres: boolean;
  redis: boolean;
  /** False for a process that starts no session. */
  sandbox?: boolean;
  /** What the browser tests need. */
  browser: boolean;
  pytest?: boolean;
  compose?: boolean;
}

const PACKAGES_WITH_A_SERVICE = ["postgresql", "redis-server", "nginx"];

export async function installSystemPackages(needs: Needs): Promise<void> {
  const missing = missingPackages(needs);
  if (missing.length === 0) return;
  await install(missing, `Proofline needs these system packages: ${missing.join(", ")}.`);

  const still = missingPackages(needs);
  if (still.length > 0) throw new Refusal(`Installed, but still not found on PATH: ${still.join(", ")}.`);
}

/** Runs can do without a browser, so a refusal here does not stop the start. */
export async function offerChromium(): Promise<void> {
  if (findChromium()) return;
  try {
    await install(["chromium"], "Screenshots of web apps, and projects that test in a browser, need Chromium.");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.log(`${error.message}\nStarting without a browser.`);
  }
}

async function install(packages: string[], reason: string): Promise<void> {
  if (!findProgram("apt-get")) throw new Refusal(`${reason} Use your system's package manager, then try again.`);
  await repairAsRoot({ reason, command: installCommand(packages) });
}

export function missingPackages(needs: Needs): string[] {
  const isMissing = {
    postgresql: needs.postgres && postgresInstallations().length === 0,
    "redis-server": needs.redis && !findProgram("redis-server"),
    bubblewrap: needs.sandbox !== false && !findProgram("bwrap"),
    "util-linux": !findProgram("setpriv"),
    chromium: needs.browser && !findChromium(),
    "chromium-headless-shell": needs.browser && isDebian() && !findHeadlessChromium(),
    nginx: needs.browser && !findNginx(),
    "docker-compose": needs.compose && !findProgram("docker-compose"),
    "python3-pytest": needs.pytest && !systemHasPytest(),
  };
  return Object.entries(isMissing).flatMap(([name, missing]) => (missing ? [name] : []));
}

/** Itself, and not a system derived from it, whose packages may differ. */
function isDebian(): boolean {
  return existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
}

/** A sandbox sees only the system's own Python, whatever else is on PATH. */
function systemHasPytest(): boolean {
  return spawnSync("/usr/bin/python3", ["-I", "-c", "import pytest"]).status === 0;
}

export function installCommand(packages: string[]): string {
  const steps = [
    "apt-get update",
    `DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${packages.join(" ")}`,
  ];
  // Proofline runs servers of its own, so those that these packages start would only sit there.
  const services = packages.filter((name) => PACKAGES_WITH_A_SERVICE.includes(name));
  if (services.length > 0 && existsSync("/run/systemd/system")) {
    steps.push(`systemctl disable --now ${services.join(" ")}`);
  }
  return steps.join(" && ");
}
