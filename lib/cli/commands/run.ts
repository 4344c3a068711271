import { basename } from "node:path";
import { type Command, Option } from "commander";
import { type SplitMode, splitModeSchema } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import type { NewRun } from "@/lib/contracts/runs";
import { autonomySchema, type Vendor, vendorSchema, workflowSchema } from "@/lib/contracts/words";
import { shortCommit } from "@/lib/core/text";
import { dollars } from "../arguments";
import { chooseProject, type ProjectChoice } from "../choose-project";
import { findCheckout, rememberProject } from "../git/checkout";
import { pushBranch } from "../git/push-branch";
import { type WatchOptions, watchRun, withWatchOptions } from "../progress/watch-run";
import { readInput } from "../read-input";
import { connect, type Server } from "../server";
import { warn } from "../terminal/output";

interface Options extends WatchOptions, ProjectChoice, Pick<NewRun, "autonomy" | "workflow" | "pipeline"> {
  budget?: number;
  executor?: Vendor;
  reviewer?: Vendor;
  split?: SplitMode;
  encoding?: string;
  baseBranch?: string;
  forcePush?: boolean;
}

/** Typed, or still a file's bytes. */
type Brief = string | { bytes: Blob; filename: string };

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("push this branch, start a run from it, follow it, and fetch the result")
    .argument("<brief>", "what you want built: text, @FILE, or - for standard input")
    .addOption(new Option("--project <name>", "a project's name or id").env("PROOFLINE_PROJECT"))
    .option("--new-project <name>", "make a project for it")
    .addOption(new Option("--org <name>", "an organisation's name or id").env("PROOFLINE_ORG"))
    .addOption(new Option("--autonomy <level>", "how much people approve").choices(autonomySchema.options))
    .addOption(new Option("--workflow <name>", "how tasks are built").choices(workflowSchema.options))
    .option("--pipeline <name>", "one of the project's pipelines")
    .option("--budget <dollars>", "the most that it may spend", dollars)
    .addOption(new Option("--executor <vendor>", "the first choice to build").choices(vendorSchema.options))
    .addOption(new Option("--reviewer <vendor>", "the first choice to review").choices(vendorSchema.options))
    .addOption(new Option("--split <mode>", "whether to split the brief into parts").choices(splitModeSchema.options))
    .option("--encoding <name>", "a text file's encoding, in place of a guess")
    .option("--base-branch <name>", "start from this branch of the project, and push nothing")
    .addOption(new Option("--force-push", "replace the project's copy of this branch").conflicts("baseBranch"));
  withWatchOptions(command).action(run);
}

async function run(given: string, options: Options): Promise<void> {
  const server = connect();
  // Before a project is made for it.
  const brief = await readBrief(given);
  const checkout = await findCheckout();
  const project = await chooseProject(server, options, checkout);
  const text = await textOf(server, project.orgId, brief, options.encoding);

  let { baseBranch } = options;
  if (checkout) {
    await rememberProject(server.url, project.id);
    baseBranch ??= await pushBranch(server, project, checkout, options.forcePush ?? false);
  }

  const {
    autonomy,
    pipeline,
    workflow = pipeline ? "pipeline" : undefined,
    budget,
    executor,
    reviewer,
    split,
  } = options;
  const started = await server.api.startRun(project.id, {
    brief: text,
    baseBranch,
    autonomy,
    workflow,
    pipeline,
    budget: { usd: budget },
    vendors: { executor, reviewer },
    split: { mode: split },
  });
  const pushed = options.baseBranch ? null : checkout?.commit;
  if (pushed && started.baseCommit !== pushed) {
    warn(`The branch has moved since the push: the run starts from ${shortCommit(started.baseCommit)}.`);
  }
  await watchRun(server, started, { ...options, after: 0, fetches: checkout !== null });
}

async function readBrief(given: string): Promise<Brief> {
  if (given.trim() === "") throw new AppError("invalid", "Say what you want built.");
  if (given !== "-" && !/^@.+$/.test(given)) return given;
  const path = given.replace(/^@/, "");
  return { bytes: new Blob([await readInput(path)]), filename: basename(path) };
}

/** The server reads a file, just as it does one that is dropped on the page. */
async function textOf({ api }: Server, orgId: string, brief: Brief, encoding?: string): Promise<string> {
  if (typeof brief === "string") return brief;
  const { text, warnings } = await api.previewBrief(orgId, brief.bytes, {
    filename: brief.filename,
    split: "never",
    encoding,
  });
  warnings.forEach(warn);
  return text;
}
