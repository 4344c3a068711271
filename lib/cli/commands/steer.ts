import type { Command } from "commander";
import { type Format, jsonOption, runArgument } from "../arguments";
import { connect } from "../server";
import { printAnswer } from "../terminal/output";

export function addSay(program: Command): void {
  program
    .command("say")
    .description("write to a run's lead")
    .addArgument(runArgument())
    .argument("<text...>", "a question, or guidance")
    .addOption(jsonOption())
    .action(async (id: string, words: string[], options: Format) => {
      const sent = await connect().api.sendMessage(id, { text: words.join(" ") });
      printAnswer(options, sent, [`Sent. \`proofline watch ${id}\` and \`status\` show the lead's reply.`]);
    });
}

export function addCancel(program: Command): void {
  program
    .command("cancel")
    .description("end a run for good; what it has merged stays on its branch")
    .addArgument(runArgument())
    .addOption(jsonOption())
    .action(async (id: string, options: Format) => {
      const { api } = connect();
      await api.cancelRun(id);
      const run = await api.getRun(id);
      printAnswer(options, run, [`Cancelled ${id}: ${run.title}`]);
    });
}
