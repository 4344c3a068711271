import { type AgentEnding, type AgentEvent, isEnding } from "@/lib/agents/adapter";
import { adapters } from "@/lib/agents/adapters";
import { diagnose } from "@/lib/agents/symptoms";
import type { SessionEvent } from "@/lib/contracts/events";
import { log } from "@/lib/platform/log";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";
import { type CommandTrouble, timeCommands } from "./command-timer";
import type { ModelLine } from "./model-line";
import type { RawStream } from "./raw-stream";
import type { Fault } from "./remedies";
import type { Reporter } from "./reporter";
import type { Question, Unanswered } from "./request";
import { type CallCounts, NO_CALLS } from "./tool-calls";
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
  stream: RawStream;
  deadline: number;
  canRepair(fault: Fault): boolean;
}

export interface Seen {
  final: AgentEnding | null;
  /** Why we ended the launch, if we did. */
  halt: Unanswered | null;
  /** Names the limit of its session at which it was killed. */
  overrun: string | null;
  exitCode: number | null;
  stderr: string;
  resumeId: string | null;
  /** The refusal of a tool call for which we ended the launch. */
  refusal: Fault | null;
  /** What went wrong with a command, if we ended the launch for that. */
  command: CommandTrouble | null;
  calls: CallCounts;
}

/** Follows a CLI until it has gone, and ends it when it must. */
export async function supervise(question: Question, running: Running): Promise<Seen> {
  const { provider, signal, silenceMs, freezer } = question;
  const { cli, line, reporter, stream, deadline } = running;
  const adapter = adapters[provider.vendor];
  const calls = { ...NO_CALLS };
  const seen: Seen = {
    final: null,
    halt: null,
    overrun: null,
    exitCode: null,
    stderr: "",
    resumeId: null,
    refusal: null,
    command: null,
    calls,
  };
  const cancels: (() => void)[] = [];
  const stop = (): void => void cli.stop();
  const stopAfter = (graceMs: number): void =>
    graceMs === 0 ? stop() : void cancels.push(freezer.at(freezer.now() + graceMs, stop));
  const halt = (why: Unanswered, graceMs = 0): void => {
    if (!seen.halt || graceMs === 0) stopAfter(graceMs);
    seen.halt ??= why;
  };
  const emitAll = async (events: SessionEvent[]): Promise<void> => {
    for (const event of events) await question.emit(event);
  };

  const onRefused = (reason: string): void => {
    const fault = diagnose(adapter.symptoms, "refusal", reason);
    if (seen.refusal || !fault || !running.canRepair(fault)) return;
    seen.refusal = fault;
    line.cutOff({ type: "ours", detail: reason });
  };

  const commands = timeCommands(adapter, freezer, (trouble) => {
    seen.command = trouble;
    const why = { type: "ours", detail: "A command timed out." } as const;
    line.cutOff(why);
    if (trouble === "long_command") halt(why);
  });

  let following = true;
  const onAbort = (): void => halt({ type: "stopped" });
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  void line.cut.then((why) => following && halt(why, GRACE_MS));
  const watchdog = startWatchdog({
    clock: freezer,
    deadline,
    silenceMs,
    isWaiting: () => reporter.hasOpenCall() || line.busy(),
    onLimit: (detail) => halt({ type: "limit", detail }),
  });
  cli.stderr.setEncoding("utf8").on("data", (text: string) => (seen.stderr = (seen.stderr + text).slice(-STDERR_KEPT)));

  try {
    let announcedId: string | null = null;
    for await (const event of adapter.read(watchdog.watch(cli.stdout), stream.write)) {
      count(calls, event);
      commands.follow(event);
      if (event.type === "tool.refused") onRefused(event.reason);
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
    seen.overrun = cli.overrun?.() ?? null;
    if (seen.overrun) seen.halt ??= { type: "limit", detail: seen.overrun };
    await emitAll(reporter.finish());
    return seen;
  } finally {
    following = false;
    signal.removeEventListener("abort", onAbort);
    watchdog.close();
    commands.close();
    for (const cancel of cancels) cancel();
    await cli.stop();
  }
}

function count(calls: CallCounts, event: AgentEvent): void {
  if (event.type === "tool.started") calls.made += 1;
  if (event.type === "tool.ended" && event.ok) calls.worked += 1;
  if (event.type === "tool.refused") calls.refused += 1;
}
