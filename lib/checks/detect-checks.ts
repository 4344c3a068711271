import { z } from "zod";
import type { ProjectCheck } from "@/lib/contracts/projects";
import type { CheckKind } from "@/lib/contracts/words";

/** For each kind, the first of these scripts that exists. */
const SCRIPT_NAMES: [CheckKind, string[]][] = [
  ["types", ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"]],
  ["lint", ["lint"]],
  ["build", ["build"]],
  ["test", ["test"]],
];
const LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json"];
const THINGS_TO_INSTALL = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "workspaces"];
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];
/** What `npm init` writes. */
const PLACEHOLDER_TEST = /^echo\s+"Error: no test specified"\s*&&\s*exit 1$/;

const INSTALL_WITHOUT_LOCKFILE = "npm install --no-package-lock";

const manifestSchema = z.looseObject({ scripts: z.record(z.string(), z.unknown()).catch({}) });
type Manifest = z.infer<typeof manifestSchema>;

/** `read` gives a file of the commit, or null where there is none. */
export async function detectChecks(read: (path: string) => Promise<string | null>): Promise<ProjectCheck[]> {
  const text = await read("package.json");
  if (text === null) return [];
  const manifest = parseManifest(text);
  // Detecting nothing would let a broken manifest pass. This fails, and npm says where the fault is.
  if (!manifest) return [{ kind: "install", command: INSTALL_WITHOUT_LOCKFILE }];

  const checks = SCRIPT_NAMES.flatMap(([kind, names]) => {
    const name = names.find((candidate) => hasScript(manifest, candidate));
    return name ? [{ kind, command: name === "test" ? "npm test" : `npm run ${name}` }] : [];
  });
  if (!needsInstall(manifest)) return checks;
  const locked = (await Promise.all(LOCKFILES.map((path) => read(path)))).some((lockfile) => lockfile !== null);
  return [{ kind: "install", command: locked ? "npm ci" : INSTALL_WITHOUT_LOCKFILE }, ...checks];
}

function parseManifest(text: string): Manifest | null {
  try {
    return manifestSchema.parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return null;
  }
}

function hasScript({ scripts }: Manifest, name: string): boolean {
  const script = scripts[name];
  return typeof script === "string" && script.trim() !== "" && !PLACEHOLDER_TEST.test(script.trim());
}

function needsInstall(manifest: Manifest): boolean {
  const hasPackages = THINGS_TO_INSTALL.some((field) => Object.keys(manifest[field] ?? {}).length > 0);
  return hasPackages || INSTALL_SCRIPTS.some((name) => hasScript(manifest, name));
}
