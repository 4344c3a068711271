import { type Ecosystem, type Folder, NOTHING_MORE, type Project } from "./ecosystem";
import { parseToml, stringsSchema, tableSchema } from "./manifest";

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const MANIFEST = /^(pyproject\.toml|setup\.py|setup\.cfg|requirements[\w-]*\.txt|pytest\.ini|tox\.ini)$/;
const REQUIREMENTS = /^(requirements([-_/](dev|tests?|base))?|(dev|test)[-_]requirements)\.txt$/;
const DEVELOPMENT_GROUPS = ["dev", "test", "tests", "testing", "lint", "typing"];

export const MAKE_VENV = "python3 -m venv .venv";
export const PIP_INSTALL = ".venv/bin/python -m pip install";

export const PYTHON_LOCKFILES = ["uv.lock", "poetry.lock"];
/** Prints a lockfile as pip's constraints, but for a package that it has twice or in a build of its own, as in 2.1+cpu. */
const AS_CONSTRAINTS = `awk -F'"' '/^name = /{n=$2} /^version = "/{v[n]=v[n]?"+":$2} END{for(n in v)if(v[n]!~/[+]/)print n"=="v[n]}'`;

/** Arguments that hold pip to the versions in the folder's lockfile. Empty if it has none. */
export function lockedVersions(folder: Folder): string {
  const lockfile = PYTHON_LOCKFILES.find(folder.has);
  return lockfile ? ` -c <(${AS_CONSTRAINTS} ${lockfile})` : "";
}

type Toml = (key: string) => unknown;

export const python: Ecosystem = {
  marker: MANIFEST,
  // Scripts with tests beside them need no manifest.
  impliedAtRoot: (paths) => paths.some((path) => TEST_FILE.test(path) && /^(tests?\/)?[^/]+$/.test(path)),
  detect,
};

async function detect(folder: Folder): Promise<Project> {
  const toml = parseToml(await folder.read("pyproject.toml"));
  const setupCfg = (await folder.read("setup.cfg")) ?? "";
  const pytest = folder.paths.some((path) => TEST_FILE.test(path)) || folder.has("pytest.ini") || !!toml("tool.pytest");
  const ruff = !!toml("tool.ruff") || ["ruff.toml", ".ruff.toml"].some(folder.has);
  const mypy = !!toml("tool.mypy") || ["mypy.ini", ".mypy.ini"].some(folder.has) || /^\[mypy\]/m.test(setupCfg);

  const wanted = await thingsToInstall(folder, toml);
  const tools = Object.entries({ pytest, ruff, mypy }).flatMap(([tool, isUsed]) => (isUsed ? [tool] : []));
  const installs = wanted.length > 0 || ruff || mypy;
  const packages = [...new Set([...wanted, ...tools])].join(" ");
  const run = installs ? ".venv/bin/python -m" : "python3 -m";
  return {
    commands: {
      install: installs && `${MAKE_VENV} && ${PIP_INSTALL} ${packages}${lockedVersions(folder)}`,
      types: mypy && (toml("tool.mypy.files") || toml("tool.mypy.packages") ? `${run} mypy` : `${run} mypy .`),
      lint: ruff && `${run} ruff check .`,
      audit: (await asksForAudit(folder, wanted)) && `${run} pip_audit --format json --progress-spinner off`,
      test: pytest && `${run} pytest`,
    },
    // A list of requirements in a folder such as docs/ does not make a project of it.
    member: (inner) => (inner.has("pyproject.toml") || inner.has("setup.py") ? null : NOTHING_MORE),
  };
}

/** pip has no audit of its own, so a project gets one only if it installs pip-audit. */
async function asksForAudit(folder: Folder, wanted: string[]): Promise<boolean> {
  const sourceOf = async (item: string) =>
    item.startsWith("-") ? folder.read(item.startsWith("-r ") ? item.slice(3) : "pyproject.toml") : item;
  return (await Promise.all(wanted.map(sourceOf))).some((text) => /(^|["'])pip[-_]audit\b/im.test(text ?? ""));
}

/** As arguments for pip. */
async function thingsToInstall(folder: Folder, toml: Toml): Promise<string[]> {
  const files: string[] = [];
  for (const path of folder.paths.filter((name) => REQUIREMENTS.test(name))) {
    if (/^[ \t]*[^#\s]/m.test((await folder.read(path)) ?? "")) files.push(`-r ${path}`);
  }
  const listed = (key: string): string[] => stringsSchema.parse(toml(key));
  const inPoetry = (key: string): string[] =>
    Object.keys(tableSchema.parse(toml(`tool.poetry.${key}`))).filter((name) => name !== "python");

  const extras = DEVELOPMENT_GROUPS.filter((group) => listed(`project.optional-dependencies.${group}`).length > 0);
  const own = [
    ...listed("project.dependencies"),
    ...extras.flatMap((group) => listed(`project.optional-dependencies.${group}`)),
    ...inPoetry("dependencies"),
  ];
  const development = DEVELOPMENT_GROUPS.flatMap((group) => [
    ...listed(`dependency-groups.${group}`),
    ...inPoetry(`group.${group}.dependencies`),
  ]);
  const isPackage = folder.has("setup.py") || (!!toml("build-system") && toml("tool.poetry.package-mode") !== false);
  // Code under src/ cannot be imported until it is installed, and setup.py keeps its dependencies to itself.
  const needsItself = own.length > 0 || folder.has("setup.py") || folder.paths.some((path) => path.startsWith("src/"));
  const itself = `-e ${quoted(extras.length > 0 ? `.[${extras.join(",")}]` : ".")}`;
  return [...files, ...(isPackage && needsItself ? [itself] : own.map(quoted)), ...development.map(quoted)];
}

function quoted(word: string): string {
  return /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
