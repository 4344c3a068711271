import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { shellQuote } from "@/lib/core/text";
import { findProgram, isRoot } from "../support/programs";
import { Refusal } from "../support/refusal";

export interface Repair {
  /** What is wrong, and what the command does about it. */
  reason: string;
  /** A line for `sh`. */
  command: string;
  askEvenRoot?: boolean;
}

/** Runs the command as root, through sudo only if the person agrees. Otherwise it refuses, and shows the command. */
export async function repairAsRoot({ reason, command, askEvenRoot }: Repair): Promise<void> {
  const hasSudo = needsSudo();
  const shown = asRoot(command);
  const byHand = `Run this${hasSudo ? "" : " as root"}, then try again:\n\n  ${shown}\n`;

  if (isRoot && !askEvenRoot) {
    console.log(reason);
  } else if (!process.stdin.isTTY || !(isRoot || hasSudo)) {
    throw new Refusal(`${reason} ${byHand}`);
  } else if (!(await confirm(`${reason}\n\n  ${shown}\n\nRun this now?`))) {
    throw new Refusal("Nothing was changed. Run that command when you are ready, then try again.");
  }

  const [program, ...args] = hasSudo ? (["sudo", "sh"] as const) : (["sh"] as const);
  const { status } = spawnSync(program, [...args, "-c", command], { stdio: "inherit" });
  if (status !== 0) throw new Refusal(`That failed, for the reason above. ${byHand}`);
}

/** What this person would type to run it as root. */
export function asRoot(command: string): string {
  return needsSudo() ? `sudo sh -c ${shellQuote(command)}` : command;
}

function needsSudo(): boolean {
  return !isRoot && findProgram("sudo") !== undefined;
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
  process.stdout.write(`${question} [y/N] `);
  for await (const answer of terminal) {
    terminal.close();
    return /^y(es)?$/i.test(answer.trim());
  }
  return false;
}
