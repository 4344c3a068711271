import type { Command } from "commander";
import { runArgument } from "../arguments";
import { projectOfCheckout } from "../choose-project";
import { type WatchOptions, watchRun, withWatchOptions } from "../progress/watch-run";
import { connect } from "../server";

export function addWatch(program: Command): void {
  const command = program
    .command("watch")
    .description("follow a run, and in its project's checkout fetch the result")
    .addArgument(runArgument())
    .option("--from-start", "first show all that has happened");
  withWatchOptions(command).action(watch);
}

async function watch(id: string, options: WatchOptions & { fromStart?: boolean }): Promise<void> {
  const server = connect();
  const run = await server.api.getRun(id);
  const fetches = (await projectOfCheckout(server, [run.project])) !== undefined;
  await watchRun(server, run, { ...options, after: options.fromStart ? 0 : run.lastSeq, fetches });
}
