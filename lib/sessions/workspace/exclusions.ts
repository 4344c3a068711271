import { posix } from "node:path";

/** Names that only tools use. As with any ignore rule, tracked files are exempt. */
export const TOOL_OUTPUT = [
  "node_modules",
  "__pycache__/",
  ".mypy_cache/",
  ".pytest_cache/",
  ".ruff_cache/",
  ".hypothesis/",
  ".nox/",
  ".tox/",
  "*.pyc",
  ".coverage",
  "coverage.xml",
  "htmlcov/",
  ".pnpm-store/",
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
const COVERAGE_REPORT =
  /^((?:.*?\/)?coverage)\/(lcov\.info|(clover|cobertura-coverage)\.xml|sorter\.js|(\.?tmp\/)?coverage-[\w-]+\.json)$/s;
/** A `build` often holds scripts, so it counts only with what setuptools, a bundler or a compiler puts there. */
const BUILD_OUTPUT: [folder: string, pattern: RegExp][] = [
  ["dist", /^(|.*?\/)dist\//s],
  ["build", /^(|.*?\/)build\/((bdist|lib|temp)\.[^/]+\/|lib\/.*\.py$|static\/js\/|Release\/|.*\.js\.map$)/s],
];
const MANIFESTS = ["package.json", "pyproject.toml", "setup.py"];

/**
 * Folders whose name could as well be a source folder's, but which show themselves to be generated: by a tool's marker
 * in them, or as build output beside a package's manifest. One that holds a tracked file never is.
 */
export function generatedFolders(untracked: string[], tracked: string[]): string[] {
  const files = new Set([...untracked, ...tracked]);
  const suspects = new Set<string>();
  for (const path of untracked) {
    const { dir, base } = posix.parse(path);
    if (MARKERS.has(base)) suspects.add(dir);
    const coverage = COVERAGE_REPORT.exec(path)?.[1];
    if (coverage) suspects.add(coverage);
    for (const [folder, pattern] of BUILD_OUTPUT) {
      const parent = pattern.exec(path)?.[1];
      if (parent !== undefined && MANIFESTS.some((name) => files.has(parent + name))) suspects.add(parent + folder);
    }
  }
  return [...suspects].filter((folder) => folder !== "" && !tracked.some((path) => path.startsWith(`${folder}/`)));
}

/** An ignore rule for exactly this folder. A rule is one line, so a line break is matched as any character. */
export function ruleFor(folder: string): string {
  return `/${folder.replace(/[\\*?[]/g, "\\$&").replace(/[\r\n]/g, "?")}/`;
}
