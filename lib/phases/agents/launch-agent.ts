import type { Corrections } from "@/lib/agents/adapter";
import { adapters } from "@/lib/agents/adapters";
import { newId } from "@/lib/platform/ids";
import { keyAsSecrets, redact } from "@/lib/platform/redact";
import type { CommandTrouble } from "./command-timer";
import { endingOf, type LaunchEnding } from "./ending";
import { faultOf } from "./fault";
import { type ModelLine, openModelLine } from "./model-line";
import { openRawStream } from "./raw-stream";
import type { Fault } from "./remedies";
import { createReporter, presentable } from "./reporter";
import type { Question } from "./request";
import { startCli } from "./start-cli";
import { type Seen, supervise } from "./supervise";
import type { CallCounts } from "./tool-calls";

interface LaunchOrder {
  prompt: string;
  resumeId: string | null;
  turnsUsed: number;
  /** On the freezer's clock. */
  deadline: number;
  corrections: Corrections;
  /** The account of the repair that led to this launch. */
  repair: string | null;
  /** A CLI that refuses a tool call is stopped only for a fault that can be repaired. */
  canRepair(fault: Fault): boolean;
}

export interface Launched {
  id: string;
  ending: LaunchEnding;
  fault: Fault | null;
  overrun: Seen["overrun"];
  /** What ended the launch, if it was a timeout after which the agent can simply go on. */
  timeout: CommandTrouble | "frozen_request" | null;
  /** Null unless the agent called a tool or answered: before that, a CLI may not even have kept the prompt. */
  resumeId: string | null;
  requests: number;
  calls: CallCounts;
  secrets: string[];
}

/** Runs a CLI once, behind a gateway of its own. When this returns, its processes are gone and its usage is recorded. */
export async function launchAgent(question: Question, order: LaunchOrder): Promise<Launched> {
  const { session, role, provider, model, signal, freezer } = question;
  const { vendor } = provider;
  await freezer.untilThawed(signal);
  signal.throwIfAborted();
  const id = newId("session");
  const { thaws } = freezer;
  await question.onLaunch({ id, model, prompt: redact(order.prompt, session.secrets), repair: order.repair });
  await question.emit({ type: "session.started", role, vendor, model });

  const line = await openModelLine(question, id, question.maxTurns - order.turnsUsed);
  try {
    const secrets = [...session.secrets, ...keyAsSecrets(provider.apiKey), line.token];
    const seen = await runCli(question, order, { id, line, secrets });
    const record = { ...seen, vendor, requests: line.requests(), trouble: line.trouble() };
    const ending = endingOf(record);
    return {
      id,
      ending: "detail" in ending ? { ...ending, detail: presentable(ending.detail, secrets) } : ending,
      fault: faultOf(record, ending, order.resumeId !== null),
      overrun: ending.type === "limit" ? seen.overrun : null,
      timeout: timeoutOf(seen, ending, freezer.thaws > thaws),
      resumeId: seen.resumeId,
      requests: record.requests,
      calls: { ...seen.calls, worked: Math.max(0, seen.calls.worked - line.failedCommands()) },
      secrets,
    };
  } finally {
    await line.close();
  }
}

function timeoutOf({ final, command }: Seen, { type }: LaunchEnding, wasFrozen: boolean): Launched["timeout"] {
  if (type === "ours") return command;
  const requestFailed = final?.type === "failed" && final.trouble === "request" && type === "gave_up";
  return requestFailed && wasFrozen ? "frozen_request" : null;
}

async function runCli(
  question: Question,
  order: LaunchOrder,
  { id, line, secrets }: { id: string; line: ModelLine; secrets: string[] },
): Promise<Seen> {
  const { session, provider, model, launch, outputSchema = question.schema } = question;
  const adapter = adapters[provider.vendor];
  const cli = await startCli(session, adapter, { ...order, model, outputSchema, gateway: line, additions: launch });
  question.onRunning?.();
  const reporter = createReporter(id, secrets);
  question.freezer.hold(cli, () => reporter.hasOpenCall());

  const stream = openRawStream(adapter, secrets, (chunks) => question.onStream(id, chunks));
  try {
    return await supervise(question, { ...order, cli, line, stream, reporter });
  } finally {
    await stream.close();
  }
}
