import type { CheckResult } from "../phase";

type Named = Pick<CheckResult, "kind" | "command" | "directory">;

/** Evidence that one of the project's checks was passed over, so that the report lists it as not proven. */
export function notRun({ kind, command, directory }: Named, commit: string, why: string): CheckResult {
  return {
    ...{ kind, command, directory, commit, criterionId: null },
    ...{ exitCode: null, output: `[${why}]\n`, durationMs: 0, verdict: "inconclusive", value: null },
    ...{ standing: "not_proven", note: why, flaky: false, ownFault: null, screenshots: [] },
    report: { tests: null, diagnostics: null, leftOut: true },
  };
}
