import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { NewEvent } from "@/lib/contracts/events";
import { branchHead } from "@/lib/git/branches";
import { git } from "@/lib/git/run-git";
import type { ScriptedModel } from "@/lib/scripted-model";
import { type Charge, wrongCharges } from "./charges";
import type { Cluster } from "./cluster";
import type { DrivenRun } from "./drive-run";
import { sessionDirectories, strayProcesses } from "./leftovers";
import { OUTPUT_TOKENS, serialsServed } from "./model";

export interface Aftermath {
  cluster: Cluster;
  model: ScriptedModel;
  runs: DrivenRun[];
}

/** Gives a sentence for each breach. */
type Check<Subject> = (subject: Subject) => string[] | Promise<string[]>;

const INVARIANTS: Record<string, Check<Aftermath>> = {
  "Every run is verified": ofEachRun(verified),
  "No run is started twice": noOtherRuns,
  "Each task is merged exactly once": ofEachRun(mergedOnce),
  "No recorded phase runs again": ofEachRun(endedOnce),
  "No stream has a gap or a repeat": ofEachRun(heardOnce),
  "Spend is counted once": chargedOnce,
  "No process is left": ({ cluster }) => strayProcesses(cluster),
  "No session directory is left": ({ cluster }) => sessionDirectories(cluster),
  "No process ends by itself": ({ cluster }) => cluster.parts.flatMap(({ crashes }) => crashes),
};

/** The breaches of each invariant, by its name. */
export async function checkInvariants(aftermath: Aftermath): Promise<Record<string, string[]>> {
  const checked = Object.entries(INVARIANTS).map(async ([name, check]) => [name, await check(aftermath)] as const);
  return Object.fromEntries(await Promise.all(checked));
}

function ofEachRun(check: Check<DrivenRun & { cluster: Cluster }>): Check<Aftermath> {
  return async ({ runs, cluster }) => {
    const breaches: string[] = [];
    for (const run of runs) {
      for (const breach of await check({ ...run, cluster }))
        breaches.push(`${run.view.id} (${run.view.workflow}): ${breach}`);
    }
    return breaches;
  };
}

function verified({ view: { status, reason, stage, criteria, headCommit, checkpoints, tasks } }: DrivenRun): string[] {
  if (status !== "verified")
    return [`It is ${status} at ${stage}. ${reason ?? ""} ${checkpoints.at(-1)?.context ?? ""}`];
  return [
    ...criteria
      .filter(({ verdict, commit }) => verdict !== "pass" || commit !== headCommit)
      .map(({ id }) => `${id} is not proven.`),
    ...tasks
      .filter(({ attempts }) => attempts !== 1)
      .map(({ id, history }) => `A fault cost ${id} an attempt: ${history[0]?.failure?.summary}`),
  ];
}

async function noOtherRuns({ cluster, runs }: Aftermath): Promise<string[]> {
  const others = await cluster.query<{ id: string }>(`SELECT id FROM "Run" WHERE id <> ALL($1)`, [
    runs.map(({ view }) => view.id),
  ]);
  return others.map(({ id }) => `Nobody asked for ${id}.`);
}

/** Read from git, on the run's branch and on the default branch. */
async function mergedOnce({ view, cluster }: DrivenRun & { cluster: Cluster }): Promise<string[]> {
  const repository = { path: join(cluster.repositoryDir, view.orgId, `${view.project.id}.git`) };
  const planned = view.tasks.map(({ id }) => id).sort();
  const breaches: string[] = [];
  for (const branch of [view.branch, "main"]) {
    const head = (await branchHead(repository, branch)) ?? view.baseCommit;
    const format = "--format=%(trailers:key=Proofline-Task,valueonly)";
    const merged = (await git(repository, ["log", format, `${view.baseCommit}..${head}`]))
      .split("\n")
      .filter(Boolean)
      .sort();
    if (!isDeepStrictEqual(merged, planned)) breaches.push(`${branch} has [${merged.join()}] for [${planned.join()}].`);
    else if (head !== view.headCommit) breaches.push(`${branch} is not at the run's head.`);
  }
  return breaches;
}

function endedOnce({ heard }: DrivenRun): string[] {
  const ended = new Set<string>();
  return heard.flatMap((event) => {
    if (event.type !== "phase.started" && event.type !== "phase.ended") return [];
    if (ended.has(event.phaseId)) return [`Event ${event.seq} is ${event.type}, after ${event.phaseId} had ended.`];
    if (event.type === "phase.ended") ended.add(event.phaseId);
    return [];
  });
}

async function heardOnce({ view, heard, cluster }: DrivenRun & { cluster: Cluster }): Promise<string[]> {
  const stored = await cluster.query<{ seq: number; body: NewEvent }>(
    `SELECT seq, body FROM "Event" WHERE "logId" = $1 ORDER BY seq`,
    [view.id],
  );
  const isRight = ({ seq, body }: (typeof stored)[number], index: number) =>
    seq === index + 1 && isDeepStrictEqual(heard[index], { ...body, seq, at: heard[index]?.at });
  const wrong = stored.findIndex((event, index) => !isRight(event, index));
  if (wrong >= 0)
    return [`In place ${wrong + 1}, the log has event ${stored[wrong]?.seq} and the watcher ${heard[wrong]?.seq}.`];
  return heard.length === stored.length ? [] : [`The watcher got ${heard.length} events of ${stored.length}.`];
}

async function chargedOnce({ cluster, model, runs }: Aftermath): Promise<string[]> {
  // The row's own `estimated` is also true of an exact count for a model whose price is not known.
  const charges = await cluster.query<Charge>(`
    SELECT "inputTokens" AS serial, "outputTokens" <> ${OUTPUT_TOKENS} AS estimated, "inputTokens" + "outputTokens" AS tokens
    FROM "ModelRequest" WHERE "inputTokens" > 0`);
  const leases = await cluster.query(
    `SELECT token FROM chaos.lease WHERE "phaseId" IN (SELECT "phaseId" FROM "ModelRequest")`,
  );
  const shown = runs.reduce((sum, { view }) => sum + view.usage.tokens, 0);
  return wrongCharges(charges, { served: serialsServed(model), sessions: leases.length, shown });
}
