// Lines that a check prints in its sandbox, and watchers that time them.
import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { get, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import type { RunEvent } from "@/lib/contracts/events";
import { shellQuote } from "@/lib/core/text";
import { answer } from "@/lib/scripted-model/steps";
import type { Team, TeamOptions } from "./team";

const PATIENCE_MS = 180_000;
const LINE = /^line (\d+)(?: at (\d+))?$/gm;

/** Microseconds on the kernel's monotonic clock, which a sandbox shares. */
const NOW = "Number(process.hrtime.bigint() / 1000n)";
export const now = (): number => Number(process.hrtime.bigint() / 1000n);

const ticking = (perSecond: number): string =>
  `setInterval(() => console.log("line", ++n, "at", ${NOW}), ${1000 / perSecond})`;

/** `perSecond` lines, each with its time, until the run is cancelled. */
export const steadily = (perSecond: number): string => `let n = 0; ${ticking(perSecond)}`;

/** Like `steadily`, but each copy of the program waits after its first line. `begin` spreads them over one period. */
export function onCue(perSecond: number): { program: string; begin(): Promise<void> } {
  const title = randomUUID();
  return {
    program: `process.title = "${title}"; let n = 1; process.on("SIGUSR2", () => ${ticking(perSecond)}); console.log("line 1"); setInterval(() => {}, 1e6)`,
    async begin() {
      const pids: number[] = [];
      for (const entry of await readdir("/proc")) {
        const command = await readFile(`/proc/${entry}/cmdline`, "utf8").catch(() => "");
        if (command.startsWith(title)) pids.push(Number(entry));
      }
      for (const pid of pids) {
        process.kill(pid, "SIGUSR2");
        await sleep(1000 / perSecond / pids.length);
      }
    },
  };
}

/** `count` lines as fast as they are taken, one write each, and then silence. Only the first has its time. */
export const atOnce = (count: number): string =>
  `console.log("line 1 at", ${NOW}); for (let n = 2; n <= ${count}; n++) process.stdout.write("line " + n + "\\n"); setInterval(() => {}, 1e6)`;

/** A project whose one check runs this program of Node's, as early in each run as a check can. */
export function printing(program: string): TeamOptions {
  return {
    vendor: "openai",
    script: { triage: () => [answer({ complexity: "trivial", reasoning: "One file." })] },
    settings: { checks: [{ kind: "build", command: `node -e ${shellQuote(program)}` }] },
  };
}

export interface LineWatcher {
  /** The number of the last line, and of the last event. */
  line: number;
  seq: number;
  /** False once a line was out of turn or the stream ended. It never reconnects, which would hide a loss. */
  intact: boolean;
  close(): void;
}

/** `onTimed` gets each line that has its time. `from` is another watcher's place, where this one begins. */
export async function watchLines(
  { api, token }: Team,
  runId: string,
  onTimed: (printedAt: number) => void = () => undefined,
  from: Pick<LineWatcher, "line" | "seq"> = { line: 0, seq: 0 },
): Promise<LineWatcher> {
  const request = get(api.eventsUrl(runId, from.seq), { agent: false, headers: { authorization: `Bearer ${token}` } });
  const watcher = { line: from.line, seq: from.seq, intact: true, close: () => void request.destroy() };
  let unfinished = "";

  function receive(event: RunEvent): void {
    watcher.seq = event.seq;
    if (event.type !== "check.output") return;
    const text = unfinished + event.text;
    const end = text.lastIndexOf("\n") + 1;
    unfinished = text.slice(end);
    for (const [, number, printedAt] of text.slice(0, end).matchAll(LINE)) {
      watcher.intact &&= Number(number) === watcher.line + 1;
      watcher.line = Number(number);
      if (printedAt) onTimed(Number(printedAt));
    }
  }

  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request.on("response", resolve).on("error", reject),
  );
  if (response.statusCode !== 200) throw new Error(`A stream was answered with ${response.statusCode}.`);
  const parser = createParser({ onEvent: ({ event, data }) => event ?? receive(JSON.parse(data) as RunEvent) });
  response.setEncoding("utf8").on("data", (text: string) => parser.feed(text));
  response.on("close", () => (watcher.intact = false));
  return watcher;
}

export async function untilLine(line: number, ...watchers: LineWatcher[]): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; watchers.some((watcher) => watcher.line < line); await sleep(5)) {
    if (watchers.some(({ intact }) => !intact)) throw new Error("A watcher lost a line, or its stream.");
    if (Date.now() > deadline) throw new Error(`Line ${line} did not arrive in ${PATIENCE_MS / 1000} s.`);
  }
}
