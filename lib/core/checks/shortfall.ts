import type { SecretFinding } from "@/lib/contracts/intake";
import type { Standing } from "@/lib/contracts/words";
import type { CheckResult } from "../phase";
import type { Criterion, Failure } from "../state";
import { counted, fenced, listed } from "../text";
import { failureExcerpt } from "./failure-excerpt";

/** An early one often causes the later ones, so they are reported in this order. */
const FIX_ORDER: CheckResult["kind"][] = ["install", "types", "lint", "build", "test", "criterion", "app", "audit"];
const HARMLESS: Standing[] = ["passes", "inherited", "not_proven"];
const OUTPUT_PER_FINDING = 6000;

export interface Shortfall extends Pick<Failure, "summary" | "findings" | "checkFault"> {
  secrets?: SecretFinding[];
}

export function standsInTheWay({ standing }: CheckResult): boolean {
  return !HARMLESS.includes(standing);
}

/** Whether any of the project's own checks shows something to work. */
export function provesAnything(checks: CheckResult[]): boolean {
  const own = checks.filter(({ kind, criterionId }) => !criterionId && kind !== "install" && kind !== "audit");
  return own.some(
    ({ standing, report }) => standing === "passes" || (standing === "inherited" && report?.tests?.passed.length),
  );
}

function nameOf({ criterionId, kind, directory }: CheckResult): string {
  return criterionId ?? `the ${kind} check${directory ? ` in ${directory}` : ""}`;
}

/** Null only if no check `fails`, and each of the `due` criteria ran on `commit`. */
export function shortfallOf(
  checks: CheckResult[],
  commit: string,
  due: Criterion[],
  fails = standsInTheWay,
): Shortfall | null {
  const failed = checks.filter(fails).toSorted((a, b) => FIX_ORDER.indexOf(a.kind) - FIX_ORDER.indexOf(b.kind));
  const [first] = failed;
  if (first) {
    const findings = failed.map((check) =>
      describeFailure(
        check,
        due.find(({ id }) => id === check.criterionId),
      ),
    );
    const { criterionId, ownFault } = first;
    const checkFault =
      failed.length === 1 && criterionId && ownFault ? { checkFault: { criterionId, fault: ownFault } } : {};
    return { summary: summaryOf(failed), findings, ...checkFault };
  }

  const missing = due.filter(({ id }) => !checks.some((check) => check.criterionId === id && check.commit === commit));
  return missing.length > 0 ? { summary: `${listed(missing.map(({ id }) => id))} did not run`, findings: [] } : null;
}

function summaryOf(failed: CheckResult[]): string {
  const named = (checks: CheckResult[]) => listed([...new Set(checks.map(nameOf))]);
  const [stopped, others] = [failed.filter(overran), failed.filter((check) => !overran(check))];
  if (others.length === 0) return `A session's limit stopped ${named(stopped)}`;
  return `Failed ${named(others)}${stopped.length > 0 ? `, and a session's limit stopped ${named(stopped)}` : ""}`;
}

function overran({ report }: CheckResult): boolean {
  return report?.obstacle?.cause === "limit";
}

/** What no agent can mend, and is no fault of the work's. */
export function obstructionIn(checks: CheckResult[]): Shortfall | null {
  const obstructed = checks.filter(({ standing }) => standing === "cannot_run" || standing === "fails_on_head");
  const [first] = obstructed;
  if (!first) return null;
  const name = nameOf(first).replace(/^the/, "The");
  const summary =
    first.standing === "cannot_run"
      ? `${name} cannot run ${overran(first) ? "within a session's limits" : "here"}.`
      : `${name} now fails without this task's change too, where it once passed.`;
  return { summary, findings: obstructed.map((check) => describeFailure(check)) };
}

/** For checks of which none stands in the way. */
export function describeChecks(checks: CheckResult[]): string {
  const count = (standing: Standing) => checks.filter((check) => check.standing === standing).length;
  const [inherited, notProven] = [count("inherited"), count("not_proven")];
  const parts = [
    `${counted(count("passes"), "check")} passed`,
    inherited && `${inherited} with inherited failures`,
    notProven && `${notProven} not proven`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeFailure(check: CheckResult, criterion?: Criterion): string {
  const name = criterion
    ? `Criterion ${criterion.id} (${criterion.text})`
    : nameOf(check).replace(/^the/, "The project's");
  const output = failureExcerpt(check.output, OUTPUT_PER_FINDING);
  return [`${name} ${howItEnded(check, criterion)}.`, check.note, fenced(`$ ${check.command}\n${output}`)]
    .filter(Boolean)
    .join("\n");
}

function howItEnded(check: CheckResult, criterion?: Criterion): string {
  const { exitCode, value } = check;
  if (overran(check)) return "was stopped before it had a result";
  if (exitCode === null) return "did not end within its time limit";
  const target = criterion?.target;
  if (exitCode !== 0 || !target) return `exited with ${exitCode}`;
  if (value === null) return "printed no number on its last line";
  return `measured ${value} ${target.unit}, and must be ${target.op} ${target.value}`;
}
