import { Command, CommanderError } from "commander";
import { isAppError } from "@/lib/contracts/errors";
import { addAnswers } from "./commands/answer";
import { addLogin } from "./commands/login";
import { addReport } from "./commands/report";
import { addRun } from "./commands/run";
import { addSplit } from "./commands/split";
import { addStatus } from "./commands/status";
import { addCancel, addSay } from "./commands/steer";
import { addWatch } from "./commands/watch";
import { EXIT } from "./exit-codes";
import { indented, linesIn, paint, printJson, tell } from "./terminal/output";

const EXIT_CODES = `
Exit codes of run, watch, status RUN and report:
  ${EXIT.ok} verified   ${EXIT.error} error   ${EXIT.usage} wrong usage   ${EXIT.unverified} accepted as unverified
  ${EXIT.cancelled} cancelled   ${EXIT.waiting} waiting for people   ${EXIT.unfinished} not finished`;

/** The commands that need only the API, or nothing at all. */
export function createProgram(version: string): Command {
  const program = new Command("proofline")
    .description("Coding agents build what you describe. Proofline proves it by running the checks itself.")
    .version(version)
    // Or `proofline say RUN --version` would print ours, and exit with 0.
    .enablePositionalOptions()
    .helpCommand(false)
    .addHelpText("after", EXIT_CODES)
    .exitOverride()
    .commandsGroup("Runs:");
  for (const add of [addRun, addWatch, addStatus, addSay, addAnswers, addCancel, addReport, addSplit]) add(program);
  addLogin(program.commandsGroup("Your account:"));
  return program;
}

export async function runProgram(program: Command, args: string[]): Promise<void> {
  // Whoever stops reading has not seen how the run ended.
  process.stdout.on("error", () => process.exit(EXIT.brokenPipe));
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = reportFailure(error, args.includes("--json"));
  }
}

function reportFailure(error: unknown, json: boolean): number {
  // Commander has said why.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (error instanceof Error && error.name === "ExitPromptError") return EXIT.interrupted;

  const code = isAppError(error) ? error.code : "internal";
  const message = error instanceof Error ? error.message : String(error);
  const [first = "", ...rest] = linesIn(message);
  tell([paint("red", "error: "), first], ...rest.flatMap((line) => indented(line)));
  if (json) printJson({ error: { code, message } });
  return EXIT.error;
}
