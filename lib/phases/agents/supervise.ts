import { type AgentEnding, isEnding } from "@/lib/agents/adapter";
import { adapters } from "@/lib/agents/adapters";
import type { SessionEvent } from "@/lib/contracts/events";
import { log } from "@/lib/platform/log";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";
import type { ModelLine } from "./model-line";
import type { Reporter } from "./reporter";
import type { Question, Unanswered } from "./request";
import { startWatchdog } from "./watchdog";

/** Time for a CLI that has finished, or has been refused, to save its conversation and leave by itself. */
const GRACE_MS = 3000;
const STDERR_KEPT = 64 * 1024;

/** It comes from inside the sandbox, is stored, and goes back in as an argument. */
const RESUME_ID = /^\w[\w-]{0,99}$/;

interface Running {
  cli: SandboxProcess;
  line: ModelLine;
  reporter: Reporter;
  deadline: number;
}

export interface Seen {
  final: AgentEnding | null;
  /** Why we ended the launch, if we did. */
  halt: Unanswered | null;
  exitCode: number | null;
  stderr: string;
  resumeId: string | null;
}

/** Follows a CLI until it has gone, and ends it when it must. */
export async function supervise(question: Question, { cli, line, reporter, deadline }: Running): Promise<Seen> {
  const { provider, signal, silenceMs } = question;
  const seen: Seen = { final: null, halt: null, exitCode: null, stderr: "", resumeId: null };
  const timers: NodeJS.Timeout[] = [];
  const stopAfter = (graceMs: number): void => void timers.push(setTimeout(() => void cli.stop(), graceMs).unref());
  const halt = (why: Unanswered, graceMs = 0): void => {
    if (!seen.halt || graceMs === 0) stopAfter(graceMs);
    seen.halt ??= why;
  };
  const emitAll = async (events: SessionEvent[]): Promise<void> => {
    for (const event of events) await question.emit(event);
  };

  const onAbort = (): void => halt({ type: "stopped" });
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  void line.cut.then((why) => halt(why, GRACE_MS));
  const watchdog = startWatchdog({
    deadline,
    silenceMs,
    isWaiting: () => reporter.hasOpenCall() || line.busy(),
    onLimit: (detail) => halt({ type: "limit", detail }),
  });
  cli.stderr.setEncoding("utf8").on("data", (text: string) => (seen.stderr = (seen.stderr + text).slice(-STDERR_KEPT)));

  try {
    let announcedId: string | null = null;
    for await (const event of adapters[provider.vendor].read(watchdog.watch(cli.stdout))) {
      if (event.type === "started" && RESUME_ID.test(event.resumeId)) announcedId = event.resumeId;
      if (event.type === "tool.started" || event.type === "answered") seen.resumeId = announcedId;
      if (event.type === "unreadable") log.debug({ vendor: provider.vendor }, "A CLI printed a line that is not JSON");
      if (isEnding(event)) {
        seen.final = event;
        stopAfter(GRACE_MS);
      }
      await emitAll(reporter.report(event));
    }
    seen.exitCode = await cli.exited;
    await emitAll(reporter.finish());
    return seen;
  } finally {
    signal.removeEventListener("abort", onAbort);
    watchdog.close();
    timers.forEach(clearTimeout);
    await cli.stop();
  }
}
