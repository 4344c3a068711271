import type { CheckResult } from "../phase";
import type { Criterion } from "../state";
import { fenced, listed } from "../text";
import { failureExcerpt } from "./failure-excerpt";

/** An early one often causes the later ones, so they are reported in this order. */
const FIX_ORDER: CheckResult["kind"][] = ["install", "types", "lint", "build", "test", "criterion", "audit"];
const OUTPUT_PER_FINDING = 6000;

export interface Shortfall {
  summary: string;
  findings: string[];
}

/** Null only if every check passed on `commit`, and each of the `due` criteria is among them. */
export function shortfallOf(checks: CheckResult[], commit: string, due: Criterion[]): Shortfall | null {
  const failed = checks
    .filter((check) => check.verdict !== "pass")
    .toSorted((a, b) => FIX_ORDER.indexOf(a.kind) - FIX_ORDER.indexOf(b.kind));
  if (failed.length > 0) {
    const names = [...new Set(failed.map((check) => check.criterionId ?? `the ${check.kind} check`))];
    const findings = failed.map((check) =>
      describeFailure(
        check,
        due.find(({ id }) => id === check.criterionId),
      ),
    );
    return { summary: `Failed ${listed(names)}`, findings };
  }

  const missing = due.filter(({ id }) => !checks.some((check) => check.criterionId === id && check.commit === commit));
  return missing.length > 0 ? { summary: `${listed(missing.map(({ id }) => id))} did not run`, findings: [] } : null;
}

export function describeFailure(check: CheckResult, criterion?: Criterion): string {
  const name = criterion ? `Criterion ${criterion.id} (${criterion.text})` : `The project's ${check.kind} check`;
  const output = failureExcerpt(check.output, OUTPUT_PER_FINDING);
  return `${name} ${howItEnded(check, criterion)}.\n${fenced(`$ ${check.command}\n${output}`)}`;
}

function howItEnded({ exitCode, value }: CheckResult, criterion?: Criterion): string {
  if (exitCode === null) return "did not end within its time limit";
  const target = criterion?.target;
  if (exitCode !== 0 || !target) return `exited with ${exitCode}`;
  if (value === null) return "printed no number on its last line";
  return `measured ${value} ${target.unit}, and must be ${target.op} ${target.value}`;
}
