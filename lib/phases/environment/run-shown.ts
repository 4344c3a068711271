import { stripVTControlCharacters } from "node:util";
import { counted } from "@/lib/core/text";
import type { Launch, Session } from "@/lib/sessions/session";

const KEPT_OUTPUT = 16_000;
const MAX_SHOWN = 2_000_000;

interface Command extends Pick<Launch, "env" | "mounts"> {
  command: string[];
  minutes: number;
}

/** Runs a command to its end, and tells its output as it comes. `output` is the end of that. */
export async function runShown(
  session: Session,
  { command, minutes, ...launch }: Command,
  tell: (text: string) => void | Promise<void>,
): Promise<{ ok: boolean; output: string }> {
  const args = ["--norc", "-c", 'exec "$@" 2>&1', "run", ...command];
  const running = await session.start({ ...launch, command: "bash", args, shown: true });
  const timeLimit = AbortSignal.timeout(minutes * 60_000);
  const stop = (): void => void running.stop();
  timeLimit.addEventListener("abort", stop);
  running.stderr.resume();

  let output = "";
  let length = 0;
  try {
    for await (const chunk of running.stdout.setEncoding("utf8")) {
      const text = stripVTControlCharacters(chunk);
      output = (output + text).slice(-KEPT_OUTPUT);
      if ((length += text.length) <= MAX_SHOWN) await tell(text);
    }
    const exitCode = await running.exited;
    if (exitCode === null && !timeLimit.aborted) throw new DOMException("The command was stopped.", "AbortError");
    const why = exitCode === null ? `Stopped after ${counted(minutes, "minute")}` : `Exit code ${exitCode}`;
    const ending = exitCode === 0 ? "" : `[${running.overrun?.() ?? `${why}.`}]\n`;
    const rest = (length > MAX_SHOWN ? `\n[Output left out.]\n${output}` : "") + ending;
    if (rest) await tell(rest);
    return { ok: exitCode === 0, output: output + ending };
  } finally {
    timeLimit.removeEventListener("abort", stop);
    await running.stop();
  }
}
