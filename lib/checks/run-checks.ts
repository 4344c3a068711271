import type { Target } from "@/lib/contracts/answers/criteria";
import type { SessionEvent } from "@/lib/contracts/events";
import type { ProjectCheck } from "@/lib/contracts/projects";
import { checkKindSchema, type CriterionKind } from "@/lib/contracts/words";
import { judgeCheck } from "@/lib/core/checks/judge-check";
import type { CheckResult } from "@/lib/core/phase";
import { counted } from "@/lib/core/text";
import { readOutput } from "./check-output";
import type { CheckRunner, Overlay } from "./runner";

const MIN_INSTALL_SECONDS = 20 * 60;
/** One pipe for both streams keeps their lines in the order in which they were written. */
const SHELL = ["-c", 'exec bash -o pipefail -c -- "$1" 2>&1', "check"];

export interface ChecksRequest {
  runner: CheckRunner;
  /** The one that `runner` has checked out. */
  commit: string;
  projectChecks: ProjectCheck[];
  criteria: { id: string; kind: CriterionKind; command: string; target: Target | null }[];
  /** Laid over the checkout for the criteria alone. */
  overlays: Overlay[];
  /** For each check. An install gets twenty minutes at least. */
  timeoutSeconds: number;
  emit: (event: SessionEvent) => void | Promise<void>;
}

type Check = Pick<CheckResult, "kind" | "criterionId" | "command"> & { target: Target | null };

/**
 * Runs the project's checks, then the criteria's. A failure does not stop the rest, unless it is the install's, after
 * which nothing would mean anything. Rejects when the runner is stopped from outside.
 */
export async function runChecks(request: ChecksRequest): Promise<CheckResult[]> {
  const { runner, projectChecks, criteria, overlays } = request;
  const checks: Check[] = [
    ...checkKindSchema.options
      .flatMap((kind) => projectChecks.filter((check) => check.kind === kind))
      .map(({ kind, command }) => ({ kind, command, criterionId: null, target: null })),
    ...criteria.map(({ id, command, target }) => ({ kind: "criterion" as const, command, criterionId: id, target })),
  ];
  const results: CheckResult[] = [];
  for (const check of checks) {
    // Evidence names a commit, so each check must see that commit, whatever the last one did to the files.
    await runner.restoreWorkspace(check.kind === "criterion" ? overlays : []);
    const result = await runCheck(request, check);
    results.push(result);
    if (check.kind === "install" && result.exitCode !== 0) break;
  }
  return results;
}

async function runCheck(request: ChecksRequest, { target, ...check }: Check): Promise<CheckResult> {
  const { runner, commit, timeoutSeconds, emit } = request;
  const seconds = check.kind === "install" ? Math.max(timeoutSeconds, MIN_INSTALL_SECONDS) : timeoutSeconds;
  const send = (text: string): void | Promise<void> => emit({ type: "check.output", text });
  await emit({ type: "check.started", ...check });

  const running = await runner.start({ command: "bash", args: [...SHELL, check.command], env: { CI: "true" } });
  const startedAt = performance.now();
  const timeLimit = AbortSignal.timeout(seconds * 1000);
  const stop = (): void => void running.stop();
  timeLimit.addEventListener("abort", stop);
  running.stderr.resume();
  try {
    const [output, { exitCode, durationMs }] = await Promise.all([
      readOutput(running.stdout, send),
      running.exited.then((code) => ({ exitCode: code, durationMs: Math.round(performance.now() - startedAt) })),
    ]);
    if (exitCode === null && !timeLimit.aborted) throw new DOMException("The check was stopped.", "AbortError");
    const ending = exitCode === null ? `\n[Stopped at the time limit of ${counted(seconds, "second")}.]\n` : "";
    if (ending) await send(ending);

    const { verdict, value } = judgeCheck({ exitCode, output: output.text }, target);
    await emit({ type: "check.ended", verdict, exitCode, durationMs });
    const standing = verdict === "pass" ? "passes" : "blocks";
    const unread = { directory: "", report: null, note: null, flaky: false, ownFault: null, screenshots: [] };
    return {
      ...check,
      ...unread,
      commit,
      exitCode,
      output: output.evidence + ending,
      durationMs,
      verdict,
      value,
      standing,
    };
  } finally {
    timeLimit.removeEventListener("abort", stop);
    await running.stop();
  }
}
