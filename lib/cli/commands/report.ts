import type { Command } from "commander";
import { reportAsMarkdown } from "@/lib/core/report/markdown";
import { type Format, jsonOption, runArgument } from "../arguments";
import { exitCodeOf } from "../exit-codes";
import { connect } from "../server";
import { linesIn, printAnswer } from "../terminal/output";

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print a run's report as Markdown")
    .addArgument(runArgument())
    .addOption(jsonOption())
    .action(async (id: string, options: Format) => {
      const report = await connect().api.getReport(id);
      printAnswer(options, report, linesIn(reportAsMarkdown(report)));
      process.exitCode = exitCodeOf(report.run.status);
    });
}
