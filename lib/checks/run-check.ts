import { stripVTControlCharacters } from "node:util";
import type { Target } from "@/lib/contracts/answers/criteria";
import type { SessionEvent } from "@/lib/contracts/events";
import { judgeCheck } from "@/lib/core/checks/judge-check";
import { obstacleOf } from "@/lib/core/checks/obstacle";
import { standingOf } from "@/lib/core/checks/standing";
import { directConnectionHint } from "@/lib/core/network/direct-connection";
import type { CheckResult, Obstacle } from "@/lib/core/phase";
import { counted } from "@/lib/core/text";
import { readOutput } from "./check-output";
import { checkLaunch, readReportFiles } from "./check-shell";
import { readReport } from "./reading/read-report";
import type { CheckRunner } from "./runner";
import { findWatchFlag } from "./watch-flag";

const MIN_INSTALL_SECONDS = 20 * 60;
/** The shell's code for a command that exists and cannot be run. */
const CANNOT_EXECUTE = 126;

export type Check = Pick<CheckResult, "kind" | "criterionId" | "command" | "directory"> & { target: Target | null };

interface CheckOptions {
  /** The one that the runner has checked out. */
  commit: string;
  /** An install gets twenty minutes at least. */
  timeoutSeconds: number;
  emit: (event: SessionEvent) => void | Promise<void>;
  env?: Record<string, string>;
}

type Observed = Pick<CheckResult, "exitCode" | "output" | "durationMs" | "verdict" | "value" | "report">;

/**
 * Runs one check on the checkout as it is. The result stands as it would with no base to compare it with, and
 * `report.obstacle` says why it could not run at all. Rejects when the runner is stopped from outside.
 */
export async function runCheck(runner: CheckRunner, check: Check, options: CheckOptions): Promise<CheckResult> {
  const { kind, criterionId, command, directory } = check;
  const { commit, emit } = options;
  await emit({ type: "check.started", kind, criterionId, command });
  const watching = await findWatchFlag(runner, command, directory);
  const observed = watching ? await refuse(watching, options) : await observe(runner, check, options);
  const { verdict, exitCode, durationMs } = observed;
  await emit({ type: "check.ended", verdict, exitCode, durationMs });

  const blank = { standing: "blocks" as const, note: null, flaky: false, ownFault: null, screenshots: [] };
  const result = { kind, criterionId, command, directory, commit, ...observed, ...blank };
  return { ...result, ...standingOf(result, null) };
}

async function refuse(obstacle: Obstacle, { emit }: CheckOptions): Promise<Observed> {
  const output = `[Not started. ${obstacle.detail}]\n`;
  await emit({ type: "check.output", text: output });
  return { ...unjudged(obstacle), exitCode: CANNOT_EXECUTE, output, durationMs: 0 };
}

/** Whatever the check printed, none of it counts as a test's result. */
function unjudged(obstacle: Obstacle): Pick<CheckResult, "verdict" | "value" | "report"> {
  return { verdict: "inconclusive", value: null, report: { tests: null, diagnostics: null, obstacle } };
}

async function observe(runner: CheckRunner, check: Check, options: CheckOptions): Promise<Observed> {
  const { timeoutSeconds, emit, env } = options;
  const seconds = check.kind === "install" ? Math.max(timeoutSeconds, MIN_INSTALL_SECONDS) : timeoutSeconds;
  const send = (text: string): void | Promise<void> => emit({ type: "check.output", text });

  const running = await runner.start(checkLaunch(check, env));
  const startedAt = performance.now();
  const timeLimit = AbortSignal.timeout(seconds * 1000);
  const stop = (): void => void running.stop();
  timeLimit.addEventListener("abort", stop);
  try {
    const [output, reportFiles, { exitCode, durationMs }] = await Promise.all([
      readOutput(running.stdout, send),
      readReportFiles(running.stderr),
      running.exited.then((code) => ({ exitCode: code, durationMs: Math.round(performance.now() - startedAt) })),
    ]);
    if (exitCode === null && !timeLimit.aborted) throw new DOMException("The check was stopped.", "AbortError");
    const overrun = running.overrun?.();
    const hint = overrun ?? (exitCode ? directConnectionHint(output.text) : null);
    const remark = exitCode === null ? `Stopped at the time limit of ${counted(seconds, "second")}.` : hint;
    const ending = remark ? `\n[${remark}]\n` : "";
    if (ending) await send(ending);

    const reading = overrun
      ? unjudged({ cause: "limit", detail: overrun })
      : interpret(check, exitCode, stripVTControlCharacters(output.text), reportFiles);
    return { ...reading, exitCode, durationMs, output: output.evidence + ending };
  } finally {
    timeLimit.removeEventListener("abort", stop);
    await running.stop();
  }
}

/** What a check's whole output says. */
export function interpret(
  { kind, directory, target }: Check,
  exitCode: number | null,
  output: string,
  reportFiles: string[] = [],
): Pick<CheckResult, "verdict" | "value" | "report"> {
  const report = readReport({ kind, directory, exitCode, output, reportFiles });
  const ending = { kind, exitCode, output, report };
  const { verdict, value } = judgeCheck(ending, target);
  const obstacle = verdict === "fail" || exitCode === null ? obstacleOf(ending) : null;
  return { verdict, value, report: obstacle ? { ...report, obstacle } : report };
}
