import { createProgram, runProgram } from "@/lib/cli/program";
import { version } from "../../package.json";
import { SERVER_COMMANDS } from "../support/server-commands";

/** The server's commands are loaded only when they are called, so the others are quick and work on any system. */
export function main(args: string[], runCommand: (name: string, args: string[]) => Promise<never>): Promise<void> {
  const program = createProgram(version).commandsGroup("The server:");
  for (const { usage, summary, file } of SERVER_COMMANDS) {
    const command = program.command(usage).description(summary);
    if (file === "doctor") command.option("--json", "print the findings as JSON");
    command.action(() => runCommand(file, command.opts().json ? ["--json"] : command.args));
  }
  return runProgram(program, args);
}
