import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { type Api, createApi } from "@/lib/client/api";
import type { ProjectChange } from "@/lib/contracts/projects";
import type { NewRun, RunView } from "@/lib/contracts/runs";
import type { Vendor } from "@/lib/contracts/words";
import { gitEnvironment } from "@/lib/git/run-git";
import { type Script, type ScriptedModel, startScriptedModel } from "@/lib/scripted-model";
import { inScratchFolder, type Product } from "./product";
import { BRIEF, buildingInTasks, PROJECT_FILES } from "./project";

const POLL_MS = 500;
const PATIENCE_MS = 180_000;

export interface TeamOptions {
  /** Replaces roles of a model that builds one task. */
  script?: Script;
  /** Whose real CLI every session runs. Claude Code by default. */
  vendor?: Vendor;
  settings?: ProjectChange;
}

/** An organisation of its own, with a scripted provider and the project of 200 files. */
export interface Team {
  api: Api;
  token: string;
  account: { email: string; password: string };
  orgId: string;
  projectId: string;
  model: ScriptedModel;
  /** Under full autonomy. */
  startRun(request?: Partial<NewRun>): Promise<RunView>;
  /** Polls, so it is no clock. Rejects if the run comes to rest without it. */
  until(runId: string, holds: (run: RunView) => boolean): Promise<RunView>;
}

/** Afterwards, every run that was started is cancelled. */
export async function withTeam<Result>(
  { url: baseUrl }: Product,
  { script, vendor = "anthropic", settings }: TeamOptions,
  use: (team: Team) => Promise<Result>,
): Promise<Result> {
  const account = { name: "Bench", email: `${randomUUID()}@example.com`, password: randomUUID() };
  await createApi({ baseUrl }).signUp(account);
  const { token } = await createApi({ baseUrl }).createToken(account);
  const api = createApi({ baseUrl, token });
  const { id: orgId } = await api.createOrganisation({ name: "Bench" });
  const { id: projectId, cloneUrl } = await api.createProject(orgId, { name: "measured" });
  await pushProject(Object.assign(new URL(cloneUrl), { username: "git", password: token }));
  if (settings) await api.changeProject(projectId, settings);
  const model = await startScriptedModel({ ...buildingInTasks(1), ...script });
  await api.setProvider(orgId, vendor, { apiKey: model.key, baseUrl: model.url });

  async function until(runId: string, holds: (run: RunView) => boolean): Promise<RunView> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const run = await api.getRun(runId);
      if (holds(run)) return run;
      if (run.status !== "running")
        throw new Error(`The run is ${run.status}. ${run.reason} ${model.problems.join(" ")}`);
    }
    throw new Error(`The run did not get there in ${PATIENCE_MS / 1000} s.`);
  }

  const startRun: Team["startRun"] = (request) =>
    api.startRun(projectId, { brief: BRIEF, autonomy: "full", ...request });
  try {
    return await use({ api, token, account, orgId, projectId, model, startRun, until });
  } finally {
    const { runs } = await api.listRuns(orgId);
    for (const { id, status } of runs) if (["running", "waiting", "paused"].includes(status)) await api.cancelRun(id);
    await model.stop();
  }
}

/** Makes `folder` a git checkout of the project. */
async function checkOutProject(folder: string): Promise<void> {
  for (const [path, content] of Object.entries(PROJECT_FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  await gitIn(folder, "init", "--initial-branch=main");
  await gitIn(folder, "add", "--all");
  await gitIn(folder, "commit", "--message=Begin");
}

function pushProject(remote: URL): Promise<void> {
  return inScratchFolder(async (folder) => {
    await checkOutProject(folder);
    await gitIn(folder, "push", remote.href, "main");
  });
}

async function gitIn(cwd: string, ...args: string[]): Promise<void> {
  await execa("git", args, { cwd, env: gitEnvironment(), extendEnv: false });
}
