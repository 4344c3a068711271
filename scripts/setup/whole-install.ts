import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { oneLine, shellQuote } from "@/lib/core/text";
import { findPackage } from "@/lib/platform/package-folder";
import { IS_CHECKOUT, ROOT } from "../support/installation.js";
import { messageOf, Refusal } from "../support/refusal";
import type { Finding } from "./finding";
import type { PackagedProgram } from "./programs-in-packages";

const MAX_REASON_LENGTH = 300;

/** Really starts it: a package that is there may still hold no program, or one for another machine. */
export async function examineProgram({ name, packageName, start }: PackagedProgram): Promise<Finding> {
  try {
    return { name, status: "ok", detail: await start(), fix: null };
  } catch (error) {
    const folder = findPackage(packageName);
    if (!folder)
      return { name, status: "failed", detail: `npm did not install ${packageName}.`, fix: installCommand() };
    const detail = `It does not start: ${oneLine(messageOf(error), MAX_REASON_LENGTH)}`;
    return { name, status: "failed", detail, fix: `rm -r ${shellQuote(folder)} && ${installCommand()}` };
  }
}

/** Starting them takes seconds, so it is done once for each installation. */
export async function requireWholeInstall(programs: PackagedProgram[]): Promise<void> {
  const stamp = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "proofline", fingerprint(programs));
  if (existsSync(stamp)) return;

  const failed = (await Promise.all(programs.map(examineProgram))).filter(({ status }) => status === "failed");
  if (failed.length > 0) {
    const troubles = failed.map(({ name, detail }) => `${name}: ${detail}`);
    const fixes = [...new Set(failed.map(({ fix }) => `  ${fix}`))];
    throw new Refusal([...troubles, "Run this, then try again:", "", ...fixes, ""].join("\n"));
  }
  // A home that cannot be written costs only those seconds again.
  await mkdir(dirname(stamp), { recursive: true })
    .then(() => writeFile(stamp, ""))
    .catch(() => undefined);
}

function fingerprint(programs: PackagedProgram[]): string {
  const folders = programs.map(({ packageName }) => findPackage(packageName));
  const identities = folders.map((folder) => folder && [folder, statSync(folder).mtimeMs]);
  return `started-${createHash("sha256")
    .update(JSON.stringify([process.version, identities]))
    .digest("hex")}`;
}

/** For the project that has Proofline as a dependency, or else for Proofline's own folder. */
function installCommand(): string {
  const above = join(ROOT, "../..");
  const isDependency = !IS_CHECKOUT && existsSync(join(above, "package.json"));
  const command = `npm install --prefix ${shellQuote(isDependency ? above : ROOT)} --include=optional --ignore-scripts`;
  return IS_CHECKOUT || isDependency ? command : `${command} --omit=dev --no-save`;
}
