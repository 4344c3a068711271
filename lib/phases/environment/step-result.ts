import type { Check } from "@/lib/checks/run-check";
import type { CheckResult } from "@/lib/core/phase";
import type { EnvironmentProblem } from "./problem";

/** The evidence of a step that Proofline takes itself, in a check's place. */
export function stepResult(
  { kind, command, directory }: Pick<Check, "kind" | "command" | "directory">,
  commit: string,
  failure: EnvironmentProblem | null = null,
): CheckResult {
  const passed: CheckResult = {
    ...{ kind, command, directory, commit, criterionId: null },
    ...{ exitCode: 0, output: "", durationMs: 0, verdict: "pass", value: null, report: null },
    ...{ standing: "passes", note: null, flaky: false, ownFault: null, screenshots: [] },
  };
  if (!failure) return passed;
  const { message, output } = failure;
  const report = { tests: null, diagnostics: null, obstacle: { cause: "install" as const, detail: message } };
  return {
    ...passed,
    exitCode: 1,
    output: output || message,
    verdict: "fail",
    standing: "blocks",
    note: message,
    report,
  };
}
