import { LEFT_OUT } from "../environment/left-out";
import type { CheckResult } from "../phase";
import { bullets, shorten } from "../text";
import { UNNAMED_TEST, without } from "./report";

const MAX_NAMED = 20;
/** A Go test that panics takes the rest of its package with it. */
const STOPPED_EARLY =
  /stopping after \d+ failures|too many errors|errors prevented further checking|^Bail out!|^panic: /m;

export type Judgement = Pick<CheckResult, "standing" | "note">;

const PASSES: Judgement = { standing: "passes", note: null };

/** For a project's check on the base itself. */
export function baselineStandingOf(result: CheckResult): Judgement {
  if (result.verdict === "pass") return PASSES;
  const obstacle = result.report?.obstacle;
  if (obstacle) return { standing: "cannot_run", note: obstacle.detail };
  if (result.verdict === "inconclusive") return { standing: "not_proven", note: whyInconclusive(result) };
  return { standing: "inherited", note: naming("It already fails before any work", failuresOf(result)) };
}

/** `base` is the same check on the run's base commit, or null when the base had no such check. */
export function standingOf(result: CheckResult, base: CheckResult | null): Judgement {
  if (result.verdict === "pass") return PASSES;
  const obstacle = result.report?.obstacle;
  if (obstacle) return { standing: isBeyondTheWork(result, base) ? "cannot_run" : "blocks", note: obstacle.detail };
  if (result.verdict === "inconclusive") {
    return {
      standing: gaveClearResult(base) && !result.report?.leftOut ? "blocks" : "not_proven",
      note: whyInconclusive(result),
    };
  }
  // A criterion is meant to be red on the base, so it inherits nothing.
  if (result.kind !== "criterion" && base?.verdict === "fail" && !base.report?.obstacle) {
    return compareFailures(result, base);
  }
  const failures = failuresOf(result);
  return { standing: "blocks", note: failures.length > 0 ? naming("What fails", failures) : null };
}

/** For an audit that blocks. `earlier` is the same audit of a commit that lacks the work, made just now. */
export function auditStandingOf(result: CheckResult, earlier: CheckResult): Judgement {
  if (result.verdict !== "inconclusive" || earlier.verdict !== "inconclusive") return standingOf(result, earlier);
  return { standing: "fails_on_head", note: `${whyInconclusive(result)} It is the same without this work.` };
}

function isBeyondTheWork({ kind, report }: CheckResult, base: CheckResult | null): boolean {
  const cause = report?.obstacle?.cause;
  // What a criterion missed on the base may be the very thing that the work was to supply.
  if (kind === "criterion") return cause === "machine" && base?.verdict !== "pass";
  if (!base || base.report?.leftOut) return cause === "machine";
  const before = base.report?.obstacle;
  return before !== undefined && (cause === "machine" || cause === before.cause);
}

function gaveClearResult(base: CheckResult | null): boolean {
  if (!base || base.verdict === "inconclusive") return false;
  return base.kind === "criterion" || !base.report?.obstacle;
}

function compareFailures(result: CheckResult, base: CheckResult): Judgement {
  const [now, before] = [failuresOf(result), failuresOf(base)];
  if (testsRun(base) > 0 && testsRun(result) === 0) {
    return { standing: "blocks", note: naming("It ran tests before this work, and now fails before any runs", now) };
  }
  if (now.length === 0 || before.length === 0) return cannotTell("its failures cannot be told apart");
  if (result.kind === "build" && now.length === 1) return cannotTell("a build that stops at one error may hide others");

  const added = without(now, before);
  if (before.includes(UNNAMED_TEST) && now.length <= before.length) return cannotTell("it does not name what fails");
  if (added.length > 0) return { standing: "blocks", note: naming("New failures", added) };
  const alsoPassed = new Set(base.report?.tests?.passed);
  if (now.some((name) => alsoPassed.has(name)))
    return cannotTell("a test that fails shares its name with one that passed");
  if (STOPPED_EARLY.test(result.output)) return cannotTell("it stops early, which may hide other failures");
  return { standing: "inherited", note: naming("It fails only as it did before this work", now) };
}

function cannotTell(why: string): Judgement {
  return { standing: "not_proven", note: `It failed before this work too, and ${why}.` };
}

function failuresOf({ report }: CheckResult): string[] {
  return [...(report?.tests?.failed ?? []), ...(report?.diagnostics ?? [])];
}

function testsRun({ report }: CheckResult): number {
  return report?.tests ? report.tests.passed.length + report.tests.failed.length : 0;
}

function whyInconclusive({ kind, exitCode, report }: CheckResult): string {
  if (report?.leftOut) return LEFT_OUT;
  if (exitCode === null) return "It did not end within its time limit.";
  if (kind === "audit") return "The audit could not reach its service.";
  if (report?.tests?.passed.length !== 0) return "It printed no number on its last line.";
  return "It ran no test. Tests that are skipped or filtered out, and files that declare none, do not count.";
}

function naming(lead: string, failures: string[]): string {
  if (failures.length === 0) return `${lead}.`;
  const named = failures.slice(0, MAX_NAMED).map((failure) => shorten(failure, 300));
  const rest = failures.length - named.length;
  return `${lead}:\n${bullets(rest > 0 ? [...named, `and ${rest} more`] : named)}`;
}
