import type { Report, ReportedCriterion } from "@/lib/contracts/report";
import type { EvidenceView } from "@/lib/contracts/run-records";
import { partOfId } from "../parts/part-ids";
import { shellQuote } from "../text";
import { RERUN_FUNCTIONS } from "./rerun-functions";

const HEADER = `#!/usr/bin/env bash
# Runs the criteria again on the commit that a clone has checked out:
#
#     bash rerun.sh PATH_TO_A_CLONE
#
# It needs git, bash and the project's own tools, and works in a temporary copy. There is no sandbox: it runs the
# project's code and the checks beside this script as you, so read them first.
# It exits with 0 when criteria ran and all passed, with 1 otherwise, and with 2 when it could not set them up.
set -u -o pipefail`;

const ONLY_INHERITED = "the project's checks fail on the base too, and this script cannot compare failures one by one";

interface Rerun {
  report: Pick<Report, "criteria" | "checks"> & { run: { commit: string } };
  /** They lie beside the script, under `checks/`. */
  files: { path: string; overlay: boolean }[];
  /** A parent's criteria run part by part, each with the files under `parts/NUMBER/checks/`. */
  parts?: { part: number; files: Rerun["files"] }[];
  timeoutSeconds: number;
}

const call = (name: string, ...args: string[]): string => [name, ...args.map(shellQuote)].join(" ");

export function rerunScript({ report: { run, criteria, checks }, files, parts = [], timeoutSeconds }: Rerun): string {
  const criteriaOf = (part: number | null) =>
    criteria.filter(({ id }) => partOfId(id) === part).map((criterion) => lineFor(criterion, checks));
  const preparations = ["install", "build"].flatMap((kind) => checks.filter((check) => check.kind === kind));
  const lines = [
    HEADER,
    `reported=${shellQuote(run.commit)} seconds=${timeoutSeconds}`,
    RERUN_FUNCTIONS,
    ...linesFor(files),
    ...preparations.map(({ kind, directory, command }) => call("prepare", kind, directory, command)),
    ...criteriaOf(null),
    ...parts.flatMap(({ part, files: own }) => [`begin_part ${part}`, ...linesFor(own), ...criteriaOf(part)]),
    "finish",
  ];
  return `${lines.join("\n")}\n`;
}

function linesFor(files: Rerun["files"]): string[] {
  const overlays = files.filter(({ overlay }) => overlay).map(({ path }) => call("overlay", path));
  return [`lay_overlays() { ${overlays.join("; ") || ":"}; }`, ...files.map(({ path }) => call("check_file", path))];
}

function lineFor(criterion: ReportedCriterion, checks: EvidenceView[]): string {
  const { id, text, decidedBy, target } = criterion;
  const title = `${id}: ${text}`.replace(/[\s\p{Cc}]+/gu, " ");
  const command = decidedBy === "project_checks" ? allThatPassed(checks) : criterion.command;
  if (!command)
    return call("skip", `${title} (${decidedBy === "project_checks" ? ONLY_INHERITED : "no command decides it"})`);
  return target ? call("metric", title, command, target.op, String(target.value)) : call("criterion", title, command);
}

/** An exit code cannot tell an inherited failure from a new one, and an audit's result changes with the day. */
function allThatPassed(checks: EvidenceView[]): string {
  return checks
    .filter(({ kind, standing }) => standing === "passes" && !["install", "audit", "app"].includes(kind))
    .map(({ directory, command }) => `(${call("cd", `./${directory}`)} && ${call("bash -o pipefail -c --", command)})`)
    .join(" && ");
}
