import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { inheritedEnvironment } from "@/scripts/support/inherited";
import { freePort } from "@/scripts/support/ports";
import { makeFolder, removeFolder } from "./folders";

/** Removed when the test ends. */
export function aFolder() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** A PATH on which these shell scripts come first. */
export function pathWith(standIns) {
  const folder = aFolder();
  for (const [name, script] of Object.entries(standIns)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder + delimiter + process.env.PATH;
}

/** Options for execa that give `npm start` a free port, a new data folder and nothing of the test's own services. */
export async function startOptions(settings) {
  const own = { PORT: String(await freePort()), PROOFLINE_DATA_DIR: aFolder() };
  return { env: { ...inheritedEnvironment(), ...own, ...settings }, extendEnv: false, reject: false };
}
