import type { CriteriaChanges } from "@/lib/contracts/answers/planner";
import { weaknessesOf } from "./weak-criteria";

export function repeated(values: string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(values.filter((value) => seen.size === seen.add(value).size))];
}

function isPlainRelativePath(path: string): boolean {
  return !/[\0-\x1f\\]/.test(path) && path.split("/").every((part) => !["", ".", "..", ".git"].includes(part));
}

/** What is wrong with criteria or files taken one by one, in words that their author can act on. */
export function criteriaErrors({ criteria, files = [] }: CriteriaChanges): string[] {
  const paths = files.map(({ path }) => path);
  return [
    ...repeated(criteria.map(({ id }) => id)).map((id) => `The criterion id ${id} is used more than once.`),
    ...criteria.flatMap(({ id, kind, command, target }) => {
      if (kind === "metric")
        return command?.trim() && target ? [] : [`${id} is a metric, so it needs a command and a target.`];
      return target ? [`${id} has a target, which only a metric may have.`] : [];
    }),
    ...criteria.flatMap(weaknessesOf),
    ...repeated(paths).map((path) => `The file ${path} is given more than once.`),
    ...paths
      .filter((path) => !isPlainRelativePath(path))
      .map((path) => `The file path "${path}" must be relative to /checks and stay inside it, like "api.test.mjs".`),
    ...paths
      .filter((path) => paths.some((other) => other.startsWith(`${path}/`)))
      .map((path) => `${path} is given both as a file and as a folder.`),
  ];
}
