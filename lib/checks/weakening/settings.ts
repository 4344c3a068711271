import { posix } from "node:path";
import type { CheckKind } from "@/lib/contracts/words";

export const JUDGING_KINDS: CheckKind[] = ["types", "lint", "build", "test"];

const SCRIPT = String.raw`(\.[\w-]+)*\.([cm]?[jt]s|json)`;
const named = (...names: string[]): RegExp => new RegExp(`^(${names.join("|")})$`);

/** Files that are nothing but a check's settings, by name, and the kinds of check that read them. */
const SETTINGS_FILES: [RegExp, CheckKind[]][] = [
  [
    named(
      String.raw`(jest|vitest|playwright|cypress|ava|karma|nyc|c8)\.(config|conf|setup|workspace|projects)${SCRIPT}`,
      String.raw`vite\.config${SCRIPT}`,
      String.raw`setupTests\.[jt]sx?`,
      String.raw`\.(mocharc|nycrc|c8rc|taprc)(\.\w+)?`,
      String.raw`\.?pytest\.(ini|toml)`,
      String.raw`\.coveragerc`,
      String.raw`conftest\.py`,
      String.raw`nextest\.toml`,
    ),
    ["test"],
  ],
  [named(String.raw`[tj]sconfig(\.[\w-]+)*\.json`), ["types", "build"]],
  [named(String.raw`\.?mypy\.ini`, String.raw`pyrightconfig\.json`, String.raw`\.flowconfig`), ["types"]],
  [
    named(
      String.raw`(eslint|stylelint|prettier)\.config${SCRIPT}`,
      String.raw`\.(eslint|stylelint|prettier|oxlint|pylint)(rc(\.\w+)?|ignore)`,
      String.raw`eslint-suppressions\.json`,
      String.raw`biome\.jsonc?`,
      String.raw`\.?(ruff|clippy)\.toml`,
      String.raw`\.flake8`,
      String.raw`\.golangci\.\w+`,
    ),
    ["lint"],
  ],
  [named(String.raw`tox\.ini`, String.raw`noxfile\.py`), JUDGING_KINDS],
];

/** Empty for any other file. */
export function kindsSetBy(path: string): CheckKind[] {
  return SETTINGS_FILES.find(([names]) => names.test(posix.basename(path)))?.[1] ?? [];
}

/** Such a file defines a check if a check's command calls it. One anywhere else may as well be the project's source. */
export function mayBeCheckScript(path: string): boolean {
  return /(^|\/)(scripts?|tools?|\.?ci)\/|\.(sh|bash)$|^(bin\/)?([\w-]+[-_])?(tests?|lint|checks?)([-_.][^/]*)?$/.test(
    path,
  );
}
