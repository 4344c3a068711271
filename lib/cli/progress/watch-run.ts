import type { Command } from "commander";
import type { RunView } from "@/lib/contracts/runs";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { type Format, jsonOption, numberWithin } from "../arguments";
import { EXIT, exitCodeOf } from "../exit-codes";
import { fetchResult } from "../git/fetch-result";
import { pageOf, type Server } from "../server";
import { isTerminal, printAnswer } from "../terminal/output";
import { checkpointLines } from "./checkpoint-lines";
import { followRun } from "./follow-run";
import { runLines } from "./run-lines";
import { openScreen } from "./screen";

const MAX_TIMEOUT_SECONDS = 7 * 24 * 3600;

export interface WatchOptions extends Format {
  verbose?: boolean;
  wait?: boolean;
  timeout?: number;
}

export function withWatchOptions(command: Command): Command {
  return command
    .option("--wait", "stay while the run waits for people (the default at a terminal)")
    .option("--no-wait", `exit with ${EXIT.waiting} when it waits for people (the default in a pipe)`)
    .option(
      "--timeout <seconds>",
      "stop watching after this long; the run goes on",
      numberWithin(0, MAX_TIMEOUT_SECONDS),
    )
    .option("--verbose", "also show what tools and checks print")
    .addOption(jsonOption());
}

/** What `run` and `watch` share: the progress, the result's branch, the summary and the exit code. */
export async function watchRun(
  server: Server,
  first: RunView,
  options: WatchOptions & { after: number; fetches: boolean },
): Promise<void> {
  const { after, timeout, wait = isTerminal(process.stdout) } = options;
  printAnswer(options, { type: "run", run: first }, [`Run ${first.id}: ${first.title}`, pageOf(server, first.id), ""]);

  const stop = new AbortController();
  const interrupt = () => stop.abort(EXIT.interrupted);
  const timer = timeout === undefined ? undefined : setTimeout(() => stop.abort(), timeout * 1000);
  process.once("SIGINT", interrupt);
  const screen = openScreen(options);
  const { run, open } = await followRun(server, first, { screen, after, wait, stop: stop.signal }).finally(() => {
    screen.close();
    clearTimeout(timer);
    process.off("SIGINT", interrupt);
  });

  const hasEnded = ENDED_STATUSES.includes(run.status);
  const fetched = options.fetches && hasEnded && run.headCommit !== run.baseCommit;
  if (fetched) await fetchResult(server, run);

  const exitCode = stop.signal.reason === EXIT.interrupted ? EXIT.interrupted : exitCodeOf(run.status);
  printAnswer(options, { type: "result", exitCode, fetched, run }, [
    "",
    ...runLines(run),
    ...checkpointLines(server, open),
    ...(fetched ? ["", `Fetched ${run.branch}. Take it in with: git merge ${run.branch}`] : []),
    ...(hasEnded ? [] : ["", `Follow it again with: proofline watch ${run.id}`]),
  ]);
  process.exitCode = exitCode;
}
