import type { Check } from "@/lib/checks/run-check";
import { isAmong, LEFT_OUT } from "@/lib/core/environment/left-out";
import type { CheckResult } from "@/lib/core/phase";
import type { Session } from "@/lib/sessions/session";
import { isPreparation } from "./prepare";
import type { ProjectWork } from "./project-work";
import { startOwnServices } from "./services";

/** Runs a check once the project's services are up, unless people left it out. Its result names the toolchains. */
export async function inEnvironment(
  work: ProjectWork,
  session: Session,
  { check, commit }: { check: Check; commit: string },
  run: () => Promise<CheckResult>,
): Promise<CheckResult> {
  if (isAmong(work.project.environment.leftOut, check)) return notRun(check, commit);
  if (check.kind !== "install" || isPreparation(work, check)) await startOwnServices(work, session);
  return { ...(await run()), toolchains: session.environment.versions };
}

function notRun({ kind, command, directory }: Check, commit: string): CheckResult {
  return {
    ...{ kind, command, directory, commit, criterionId: null },
    ...{ exitCode: null, output: `[${LEFT_OUT}]\n`, durationMs: 0, verdict: "inconclusive", value: null },
    ...{ standing: "not_proven", note: LEFT_OUT, flaky: false, ownFault: null, screenshots: [] },
    report: { tests: null, diagnostics: null, leftOut: true },
  };
}
