// Plain JavaScript, because it runs before any package is installed. Everything after that is TypeScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const PACKAGES_STAMP = "node_modules/.proofline-packages";

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(message);
  process.exit(1);
}

function checkMachine() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    refuse(`Proofline needs Node 20.19 or newer, and this is ${process.versions.node}.`);
  }
  if (process.platform !== "linux") refuse("Proofline needs Linux, because its sandboxes are Linux namespaces.");
}

function installPackages() {
  const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
  if (existsSync(PACKAGES_STAMP) && readFileSync(PACKAGES_STAMP, "utf8") === wanted) return;

  console.log("Installing npm packages…");
  // No package needs its install script, and the build needs the dev packages even under NODE_ENV=production.
  const options = ["--ignore-scripts", "--include=dev", "--include=optional", "--no-audit", "--loglevel=error"];
  // `npm ci` would first delete packages that a developer has just added, or that a running copy is using.
  const verb = existsSync("node_modules/.package-lock.json") ? ["install", "--no-save"] : ["ci"];
  const { status } = spawnSync("npm", [...verb, ...options], { stdio: "inherit" });
  if (status !== 0) refuse("The npm packages could not be installed. npm says why above.");
  writeFileSync(PACKAGES_STAMP, wanted);
}

/**
 * Bundled rather than run through a loader, whose compiler would stay in memory for as long as Proofline runs.
 * @param {string} name
 * @returns {Promise<{ main: (args: string[]) => Promise<void> }>}
 */
async function loadCommand(name) {
  const { bundle } = await import("./support/bundle.js");
  const outfile = resolve(`dist/commands/${name}.js`);
  await bundle(`scripts/commands/${name}.ts`, outfile);
  return import(pathToFileURL(outfile).href);
}

const [name = "start", ...args] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// These would overrule the addresses of our own databases. An outside one is described by DATABASE_URL alone.
for (const variable of Object.keys(process.env)) if (/^PG[A-Z]/.test(variable)) delete process.env[variable];
checkMachine();
installPackages();
try {
  await (await loadCommand(name)).main(args);
} catch (error) {
  if (error instanceof Error && error.name === "Refusal") refuse(error.message);
  throw error;
}
process.exit();
