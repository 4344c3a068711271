import { findMicromamba } from "@/lib/sessions/host-tools";
import { probeSandbox } from "@/lib/sessions/sandbox/probe";
import { readSettings, type Settings } from "../launch/settings";
import { findChromium } from "../support/programs";
import { messageOf } from "../support/refusal";
import { asRoot } from "./as-root";
import type { Finding } from "./finding";
import { requireGit } from "./machine";
import { AGENT_CLIS, NATIVE_LIBRARIES } from "./programs-in-packages";
import { repairOf, troubleOf } from "./sandbox";
import { installCommand, missingPackages } from "./system-packages";
import { examineProgram } from "./whole-install";

const ok = (name: string, detail: string): Finding => ({ name, status: "ok", detail, fix: null });
const failed = (name: string, detail: string, fix?: string): Finding => ({
  name,
  status: "failed",
  detail,
  fix: fix ? asRoot(fix) : null,
});

/** All that a start would check, without stopping at the first fault, and without changing anything. */
export async function examineMachine(): Promise<Finding[]> {
  const { settings, finding } = examineSettings();
  const sandbox = await examineSandbox();
  const untried = AGENT_CLIS.map(({ name }) => failed(name, "It cannot be tried without a sandbox."));
  return [
    ok("Node", process.versions.node),
    await requireGit().then(
      (version) => ok("git", version),
      (error: unknown) => failed("git", messageOf(error)),
    ),
    finding,
    examineSystemPackages(settings),
    sandbox,
    ...(sandbox.status === "ok" ? await Promise.all(AGENT_CLIS.map(examineProgram)) : untried),
    ...(await Promise.all(NATIVE_LIBRARIES.map(examineProgram))),
    optional("Chromium", findChromium(), "Web apps cannot be tried or shown.", asRoot(installCommand(["chromium"]))),
    optional("micromamba", findMicromamba(), "Projects get only the toolchains that this machine has.", null),
  ];
}

function examineSettings(): { settings?: Settings; finding: Finding } {
  try {
    const settings = readSettings(process.env);
    return { settings, finding: ok("Settings", `${settings.url}, with data in ${settings.dataDir}`) };
  } catch (error) {
    return { finding: failed("Settings", messageOf(error).replaceAll("\n", " ")) };
  }
}

function examineSystemPackages(settings?: Settings): Finding {
  const missing = missingPackages({ postgres: !settings?.databaseUrl, redis: !settings?.redisUrl, browser: false });
  if (missing.length === 0) return ok("System packages", "all that these settings need");
  return failed("System packages", `Missing: ${missing.join(", ")}.`, installCommand(missing));
}

async function examineSandbox(): Promise<Finding> {
  const probe = await probeSandbox();
  if (probe.ok) return ok("Sandbox", "starts");
  const repair = repairOf(probe);
  return failed("Sandbox", repair?.reason ?? troubleOf(probe), repair?.command);
}

function optional(name: string, path: string | null | undefined, without: string, fix: string | null): Finding {
  return path ? ok(name, path) : { name, status: "warning", detail: `Not on the PATH. ${without}`, fix };
}
