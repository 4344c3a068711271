import { at, listAt, textAt } from "@/lib/core/models/wire-json";

/** The lines that Gemini CLI puts after a command's own output. */
const FAILED = /\n(Exit Code|Signal): \S+\n(Background PIDs: .*\n)?Process Group PGID: \d+\s*(<\/\w+>\s*)?$/;

/** Its stream calls every command a success. Only what it tells the model has the exit code. */
export function geminiFailedCommands(request: unknown): string[] {
  return listAt(listAt(request, "contents").at(-1), "parts")
    .map((part) => at(part, "functionResponse"))
    .filter((result) => textAt(result, "name") === "run_shell_command")
    .map((result) => textAt(result, "response", "output").slice(-500))
    .filter((end) => FAILED.test(end));
}
