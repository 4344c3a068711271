import type { ChangedFile } from "@/lib/contracts/run-records";
import { oneLine } from "../text";

/** A comment that tells a type checker, a linter or a coverage tool to look away. */
export interface Suppression {
  path: string;
  line: number;
  /** The line that holds it. */
  text: string;
}

const IN_COMMENT = [
  "@ts-(nocheck|ignore|expect-error)",
  "(eslint|oxlint|stylelint|tslint)[-:]disable",
  "(biome|deno-lint)-ignore",
  "(istanbul|c8|v8) ignore",
  "node:coverage (ignore|disable)",
  "((ruff|flake8): ?)?noqa",
  "(type|pyright): ?ignore",
  "mypy: ?(ignore-errors|disable-error-code)",
  "pylint: ?(disable|skip-file)",
  "pragma: ?no (cover|branch)",
  "no(sec|lint)",
  "lint:ignore",
];
const SUPPRESSION = new RegExp(String.raw`(//|/\*|#|<!--)[\s*/]{0,8}(${IN_COMMENT.join("|")})\b|#!?\[allow\(`, "i");
const PROSE = /\.(md|mdx|rst|txt)$/;

/** One that only moved within its file is not new. */
export function newSuppressions(files: Pick<ChangedFile, "path" | "patch">[]): Suppression[] {
  return files.flatMap(({ path, patch }) => (patch && !PROSE.test(path) ? suppressionsIn(path, patch) : []));
}

function suppressionsIn(path: string, patch: string): Suppression[] {
  const added: Suppression[] = [];
  const removed: string[] = [];
  let line = 0;
  for (const row of patch.split("\n")) {
    const text = SUPPRESSION.test(row) ? oneLine(row.slice(1), 200) : null;
    if (text && row.startsWith("+")) added.push({ path, line, text });
    if (text && row.startsWith("-")) removed.push(text);
    if (row.startsWith("@@")) line = Number(/\+(\d+)/.exec(row)?.[1]);
    else if (row.startsWith("+") || row.startsWith(" ")) line += 1;
  }
  return added.filter(({ text }) => {
    const index = removed.indexOf(text);
    if (index >= 0) removed.splice(index, 1);
    return index < 0;
  });
}
