import { posix } from "node:path";
import type { Check } from "@/lib/checks/run-check";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { checkKindSchema } from "@/lib/contracts/words";
import type { Criterion } from "@/lib/core/state";

type Named = Pick<Check, "kind" | "command"> & { directory?: string; criterionId?: string | null };

/** In the order in which they run. */
export function checkList(projectChecks: ProjectCheck[], criteria: Criterion[] = []): Check[] {
  return [
    ...checkKindSchema.options.flatMap((kind) => projectChecks.filter((check) => check.kind === kind)).map(asCheck),
    ...criteria.flatMap(({ id, command, target }) =>
      command ? [{ kind: "criterion" as const, criterionId: id, command, directory: "", target }] : [],
    ),
  ];
}

export function asCheck({ kind, command, directory = "" }: ProjectCheck): Check {
  return {
    kind,
    command,
    directory: posix.normalize(directory).replace(/^\.\/?$|\/$/, ""),
    criterionId: null,
    target: null,
  };
}

export function isSameCheck(one: Named, other: Named): boolean {
  return hasSameJob(one, other) && one.command === other.command;
}

function hasSameJob(one: Named, other: Named): boolean {
  return one.kind === other.kind && one.criterionId === other.criterionId && one.directory === other.directory;
}

/** `check` is one of `own`. Among another commit's checks it is the same command, or else the one that it replaced. */
export function counterpartOf<Item extends Named>(check: Item, own: Item[], others: Item[]): Item | undefined {
  const isReplaced = (other: Item) => !own.some((mine) => isSameCheck(mine, other));
  return (
    others.find((other) => isSameCheck(check, other)) ??
    others.find((other) => hasSameJob(check, other) && isReplaced(other))
  );
}

/** The installs nearest above a check, which a workspace's members share with its root. */
export function installsFor({ directory }: Check, checks: Check[]): Check[] {
  const above = checks.filter(
    (other) =>
      other.kind === "install" && (other.directory === "" || `${directory}/`.startsWith(`${other.directory}/`)),
  );
  const nearest = Math.max(...above.map((install) => install.directory.length));
  return above.filter((install) => install.directory.length === nearest);
}

/** `wanted`, after those of `checks` that leave something behind which it may need. */
export function withPrerequisites(wanted: Check[], checks: Check[]): Check[] {
  const needsBuild = wanted.some(({ kind }) => kind === "test" || kind === "criterion");
  const isNeeded = ({ kind }: Check) => wanted.length > 0 && (kind === "install" || (kind === "build" && needsBuild));
  return checks.filter((check) => wanted.includes(check) || isNeeded(check));
}
