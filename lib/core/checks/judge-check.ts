import type { Target } from "@/lib/contracts/answers/criteria";
import type { Verdict } from "@/lib/contracts/words";
import type { CheckResult } from "../phase";
import { missingProgramIn } from "./obstacle";

const NUMBER = /(?<![\w.,])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d+)?(?![\d,]*\d)/gi;

const AUDIT_UNREACHABLE =
  /audit endpoint|ERR_PNPM_AUDIT_(BAD_RESPONSE|ENDPOINT)|\bE(NOTFOUND|AI_AGAIN|CONN\w+|TIMEDOUT)\b|tunneling socket|(audit )?request (to \S+ )?failed|RequestError|requests\.exceptions\.|Response Code: [45]|Unexpected audit response/i;
const NO_TESTS_FOUND = /^No test(s| files) found/m;
const PYTEST_FOUND_NONE = 5;

/** `exitCode` is null for a check that was stopped at its time limit. */
type Ending = Pick<CheckResult, "exitCode" | "output"> & Partial<Pick<CheckResult, "kind" | "report">>;

/** A metric has a `target`. */
export function judgeCheck(ending: Ending, target: Target | null): { verdict: Verdict; value: number | null } {
  const verdict = ending.kind === "audit" ? judgeAudit(ending) : judgeEnding(ending);
  if (verdict !== "pass" || !target) return { verdict, value: null };

  const value = lastNumber(ending.output);
  if (value === null) return { verdict: "inconclusive", value };
  const met = target.op === "<=" ? value <= target.value : value >= target.value;
  return { verdict: met ? "pass" : "fail", value };
}

function judgeEnding({ kind, exitCode, output, report }: Ending): Verdict {
  if (exitCode === null) return "inconclusive";
  const tests = report?.tests;
  if (tests?.failed.length) return "fail";
  // A script that pipes a missing runner into another program exits with 0.
  if (kind === "test" && !tests && missingProgramIn(output)) return "fail";
  if (tests?.passed.length !== 0) return exitCode === 0 ? "pass" : "fail";

  // A criterion that names a test file which is yet to be written is a true red.
  const onlyFoundNone = exitCode === PYTEST_FOUND_NONE || (kind === "test" && NO_TESTS_FOUND.test(output));
  return exitCode === 0 || onlyFoundNone ? "inconclusive" : "fail";
}

/** Advisories outrank the exit code, which some tools raise for findings of any severity. */
function judgeAudit({ exitCode, output, report }: Ending): Verdict {
  if (exitCode === null) return "inconclusive";
  if (report?.diagnostics) return report.diagnostics.length > 0 ? "fail" : "pass";
  if (AUDIT_UNREACHABLE.test(output)) return "inconclusive";
  return exitCode === 0 ? "pass" : "fail";
}

/** Only the last line counts: a number further up belongs to something else. */
function lastNumber(output: string): number | null {
  const text = output.trimEnd();
  const found = text
    .slice(text.lastIndexOf("\n") + 1)
    .slice(-1000)
    .match(NUMBER)
    ?.at(-1);
  const value = Number(found?.replaceAll(",", ""));
  return Number.isFinite(value) ? value : null;
}
