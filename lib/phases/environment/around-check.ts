import type { Check } from "@/lib/checks/run-check";
import { isAmong, LEFT_OUT } from "@/lib/core/environment/left-out";
import type { CheckResult } from "@/lib/core/phase";
import type { Session } from "@/lib/sessions/session";
import { START_SERVICES } from "./prepare";
import { asProblem } from "./problem";
import type { ProjectWork } from "./project-work";
import { startOwnServices } from "./services";
import { stepResult } from "./step-result";

/** Runs a check, unless people left it out or it stands for the project's services. Its result names the toolchains. */
export async function inEnvironment(
  work: ProjectWork,
  session: Session,
  { check, commit }: { check: Check; commit: string },
  run: () => Promise<CheckResult>,
): Promise<CheckResult> {
  if (isAmong(work.project.environment.leftOut, check)) return notRun(check, commit);
  const isServices = check.kind === "install" && check.command === START_SERVICES;
  const result = await (isServices ? checkServices(work, session, check, commit) : run());
  return { ...result, toolchains: session.environment.versions };
}

async function checkServices(work: ProjectWork, session: Session, check: Check, commit: string): Promise<CheckResult> {
  await work.emit({ type: "check.started", kind: check.kind, criterionId: null, command: check.command });
  const startedAt = performance.now();
  const failure = await startOwnServices(work, session).then(() => null, asProblem);
  const result = { ...stepResult(check, commit, failure), durationMs: Math.round(performance.now() - startedAt) };

  const { output, verdict, exitCode, durationMs } = result;
  if (output) await work.emit({ type: "check.output", text: output });
  await work.emit({ type: "check.ended", verdict, exitCode, durationMs });
  return result;
}

function notRun(check: Check, commit: string): CheckResult {
  return {
    ...stepResult(check, commit),
    ...{ exitCode: null, output: `[${LEFT_OUT}]\n`, verdict: "inconclusive", standing: "not_proven", note: LEFT_OUT },
    report: { tests: null, diagnostics: null, leftOut: true },
  };
}
