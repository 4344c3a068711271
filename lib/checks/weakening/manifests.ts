import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";

type Table = Record<string, unknown>;
type Restorer = (before: string, after: string) => string | null;

const RUNNER_KEYS = ["jest", "mocha", "ava", "tap", "c8", "nyc", "eslintConfig", "eslintIgnore", "xo", "standard"];
const PYTHON_TOOLS = ["pytest", "coverage", "ruff", "mypy", "pyright", "pylint", "flake8", "tox"];
/** These install or run the project, and judge nothing. */
const NO_CHECK = /^((pre|post)?(install|prepare|start|pack)|prepublish(Only)?|dev|serve|preview)$/;
const CHECK_TARGET =
  /^((?:tests?|check|lint|vet|types|type-?check|mypy|coverage)(?:[-_][\w-]+)?)\s*:(?!=).*\n(?:\n*\t.*\n)*/gm;
const CHECK_SECTION = /^\[(tool:pytest|flake8|mypy[^\]]*|coverage:\w+)\].*\n(?:(?!\[).*\n)*/gm;

const RESTORERS = new Map<string, Restorer>([
  ["package.json", structured((text) => JSON.parse(text.replace(/^\uFEFF/, "")), JSON.stringify, restorePackage)],
  ["pyproject.toml", structured(parse, stringify, restoreTable("tool", PYTHON_TOOLS))],
  ["Cargo.toml", structured(parse, stringify, (before, after) => withKeys(after, before, ["lints"]))],
  ["setup.cfg", restoreSections],
  ...["Makefile", "makefile", "GNUmakefile"].map((name): [string, Restorer] => [name, restoreTargets]),
]);

/** A file that defines checks among other things, such as dependencies, which are never restored. */
export function isManifest(path: string): boolean {
  return RESTORERS.has(posix.basename(path));
}

/** `after`, with whatever defines checks as `before` has it. Null when that changes nothing. */
export function restoreManifest(path: string, before: string, after: string): string | null {
  return RESTORERS.get(posix.basename(path))?.(before, after) ?? null;
}

function structured(
  read: (text: string) => unknown,
  write: (table: Table) => string,
  restore: (before: Table, after: Table) => Table,
): Restorer {
  return (beforeText, afterText) => {
    try {
      const after = tableOf(read(afterText));
      const restored = restore(tableOf(read(beforeText)), after);
      return isDeepStrictEqual(restored, after) ? null : write(restored);
    } catch {
      // The project's own tools cannot read it either, and their checks say so.
      return null;
    }
  };
}

function tableOf(value: unknown): Table {
  return typeof value === "object" ? { ...value } : {};
}

function withKeys(table: Table, source: Table, keys: string[]): Table {
  const kept = Object.entries(table).filter(([key]) => !keys.includes(key));
  return Object.fromEntries([...kept, ...Object.entries(source).filter(([key]) => keys.includes(key))]);
}

function restoreTable(name: string, keys: string[]): (before: Table, after: Table) => Table {
  return (before, after) => {
    const table = withKeys(tableOf(after[name]), tableOf(before[name]), keys);
    return isDeepStrictEqual(table, tableOf(after[name])) ? after : { ...after, [name]: table };
  };
}

/** A new script stays, unless npm would run it before or after an old one. */
function restorePackage(before: Table, after: Table): Table {
  const scripts = Object.keys(tableOf(before.scripts))
    .filter((name) => !NO_CHECK.test(name))
    .flatMap((name) => [name, `pre${name}`, `post${name}`]);
  return withKeys(restoreTable("scripts", scripts)(before, after), before, RUNNER_KEYS);
}

function restoreSections(before: string, after: string): string | null {
  const sectionsOf = (text: string) => (`${text}\n`.match(CHECK_SECTION) ?? []).map((found) => found.trim()).join("\n");
  if (sectionsOf(before) === sectionsOf(after)) return null;
  return `${`${after}\n`.replace(CHECK_SECTION, "")}${sectionsOf(before)}\n`;
}

/** The rest of a Makefile lists and builds the source, so it has to follow the source. */
function restoreTargets(before: string, after: string): string | null {
  const rules = [...`${before}\n`.matchAll(CHECK_TARGET)];
  const isOld = (target?: string) => rules.some(([, name]) => name === target);
  const textOf = (found: RegExpExecArray[]) => found.map(([rule]) => rule).join("");
  const present = [...`${after}\n`.matchAll(CHECK_TARGET)].filter(([, target]) => isOld(target));
  if (textOf(present) === textOf(rules)) return null;
  return `${after}\n`.replace(CHECK_TARGET, (rule, target: string) => (isOld(target) ? "" : rule)) + textOf(rules);
}
