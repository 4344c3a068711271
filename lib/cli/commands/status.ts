import { type Command, Option } from "commander";
import { allPages } from "@/lib/client/paging";
import type { RunSummary } from "@/lib/contracts/runs";
import { type Format, jsonOption, runArgument } from "../arguments";
import { chooseOrganisations } from "../choose-project";
import { exitCodeOf } from "../exit-codes";
import { openCheckpoints } from "../open-checkpoints";
import { checkpointLines } from "../progress/checkpoint-lines";
import { mark, runLines } from "../progress/run-lines";
import { connect, type Server } from "../server";
import { type Line, paint, printAnswer } from "../terminal/output";

const ENDED_RUNS_SHOWN = 10;

interface Options extends Format {
  org?: string;
}

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show how a run stands, or list the runs")
    .addArgument(runArgument("[run]"))
    .addOption(new Option("--org <name>", "list only this organisation's").env("PROOFLINE_ORG"))
    .addOption(jsonOption())
    .action((id: string | undefined, options: Options) =>
      id ? showRun(connect(), id, options) : listRuns(connect(), options),
    );
}

async function showRun(server: Server, id: string, options: Options): Promise<void> {
  const run = await server.api.getRun(id);
  printAnswer(options, run, [...runLines(run), ...checkpointLines(server, await openCheckpoints(server.api, run))]);
  process.exitCode = exitCodeOf(run.status);
}

async function listRuns({ api }: Server, options: Options): Promise<void> {
  const runs: RunSummary[] = [];
  for (const { id } of await chooseOrganisations(api, options.org)) {
    runs.push(...(await allPages("runs", (page) => api.listRuns(id, { ...page, state: "open" }))));
    runs.push(...(await api.listRuns(id, { state: "ended", limit: ENDED_RUNS_SHOWN })).runs);
  }
  printAnswer(
    options,
    { runs },
    runs.length > 0 ? runs.map(rowOf) : ['No runs yet. Start one with: proofline run "…"'],
  );
}

function rowOf({ id, status, project, title }: RunSummary): Line {
  return [`${id}  `, mark(status, 12), paint("dim", `${project.name}: `), title];
}
