// Plain JavaScript, because it runs before any package is installed. Everything after that is TypeScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleCommand, commandBundle } from "./bundle.js";
import { IS_CHECKOUT, ROOT } from "./installation.js";

const PACKAGES_STAMP = join(ROOT, "node_modules/.proofline-packages");

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(message);
  process.exit(1);
}

function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    refuse(`Proofline needs Node 20.19 or newer, and this is ${process.versions.node}.`);
  }
}

function installPackages() {
  const wanted = createHash("sha256")
    .update(readFileSync(join(ROOT, "package-lock.json")))
    .digest("hex");
  if (existsSync(PACKAGES_STAMP) && readFileSync(PACKAGES_STAMP, "utf8") === wanted) return;

  // Standard output is for the command's answer, which may be JSON.
  console.error("Installing npm packages…");
  // No package needs its install script, and the build needs the dev packages even under NODE_ENV=production.
  const options = ["--ignore-scripts", "--include=dev", "--include=optional", "--no-audit", "--loglevel=error"];
  // An npm that runs us hands its own options on, such as those of `npm install --global`.
  const here = ["--prefix", ROOT, "--global=false", "--location=project", "--dry-run=false"];
  // `npm ci` would first delete packages that a developer has just added, or that a running copy is using.
  const verb = existsSync(join(ROOT, "node_modules/.package-lock.json")) ? ["install", "--no-save"] : ["ci"];
  const { status } = spawnSync("npm", [...verb, ...options, ...here], {
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status !== 0) refuse("The npm packages could not be installed. npm says why above.");
  writeFileSync(PACKAGES_STAMP, wanted);
}

/**
 * Bundled rather than run through a loader, whose compiler would stay in memory for as long as Proofline runs.
 * @param {string} name A file of scripts/commands.
 * @returns {Promise<{ main: (args: string[], run: typeof runCommand) => Promise<void> }>}
 */
export async function loadCommand(name) {
  checkNode();
  const file = join(ROOT, commandBundle(name));
  if (IS_CHECKOUT) {
    installPackages();
    await bundleCommand(name);
  } else if (!existsSync(file)) {
    refuse(
      "This copy of Proofline was not built, because npm's scripts were off. Install it again with --ignore-scripts=false.",
    );
  }
  return import(pathToFileURL(file).href);
}

/**
 * Runs a command of the server's side, in Proofline's own folder, and ends the process.
 * @param {string} name
 * @param {string[]} args
 * @param {string} calledFrom What the person's relative paths start from.
 * @returns {Promise<never>}
 */
export async function runCommand(name, args, calledFrom = process.cwd()) {
  if (process.platform !== "linux")
    refuse("Proofline's server needs Linux, because its sandboxes are Linux namespaces.");
  const { env } = process;
  env.INIT_CWD = calledFrom;
  for (const folder of ["PROOFLINE_DATA_DIR", "PROOFLINE_REPOSITORY_DIR"]) {
    if (env[folder]) env[folder] = resolve(calledFrom, env[folder]);
  }
  // These would overrule the addresses of our own databases. An outside one is described by DATABASE_URL alone.
  for (const variable of Object.keys(env)) if (/^PG[A-Z]/.test(variable)) delete env[variable];
  process.chdir(ROOT);
  try {
    await (await loadCommand(name)).main(args, runCommand);
  } catch (error) {
    if (error instanceof Error && error.name === "Refusal") refuse(error.message);
    throw error;
  }
  process.exit();
}
