import { posix } from "node:path";

/** Names that only tools use. As with any ignore rule, tracked files are exempt and a .gitignore can overrule them. */
export const TOOL_OUTPUT = [
  "node_modules",
  "__pycache__/",
  ".mypy_cache/",
  ".pytest_cache/",
  ".ruff_cache/",
  ".tox/",
  ".venv/",
  "*.egg-info/",
  ".gradle/",
  ".next/",
  ".nuxt/",
  ".nyc_output/",
  ".parcel-cache/",
  ".svelte-kit/",
  ".turbo/",
  ".eslintcache",
  "*.tsbuildinfo",
];

/** A tool leaves one of these at the top of a folder that it generated. */
const MARKERS = new Set(["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"]);
const COVERAGE_REPORTS = new Set(["lcov.info", "coverage-final.json"]);
const MANIFESTS = ["package.json", "pyproject.toml", "setup.py"];

/**
 * Folders whose name could as well be a source folder's, but which show themselves to be generated: by a tool's marker
 * in them, or as the `dist` beside a package's manifest. One that holds a tracked file never is.
 */
export function generatedFolders(untracked: string[], tracked: string[]): string[] {
  const files = new Set([...untracked, ...tracked]);
  const suspects = new Set<string>();
  for (const path of untracked) {
    const { dir, base } = posix.parse(path);
    if (MARKERS.has(base) || (COVERAGE_REPORTS.has(base) && posix.basename(dir) === "coverage")) suspects.add(dir);
    const parent = /^(|.*?\/)dist\//s.exec(path)?.[1];
    if (parent !== undefined && MANIFESTS.some((name) => files.has(parent + name))) suspects.add(`${parent}dist`);
  }
  return [...suspects].filter((folder) => folder !== "" && !tracked.some((path) => path.startsWith(`${folder}/`)));
}

/** An ignore rule for exactly this folder. A rule is one line, so a line break is matched as any character. */
export function ruleFor(folder: string): string {
  return `/${folder.replace(/[\\*?[]/g, "\\$&").replace(/[\r\n]/g, "?")}/`;
}
