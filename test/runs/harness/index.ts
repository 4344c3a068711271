// Whole runs: the real routes, engine, worker, CLIs, sandbox and git, in this process. Only the model is scripted.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { branchHead, moveBranch } from "@/lib/git/branches";
import { repositoryOf } from "@/lib/git/repository";
import { startWorker } from "@/lib/phases/start-worker";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { closeQueues } from "@/lib/platform/queue";
import { startScriptedModel } from "@/lib/scripted-model";
import { aPerson, aProject, aProvider } from "../../accounts";
import { bytesAt, commitFiles } from "../../repositories";
import { call } from "../../web";
import { BRIEF, HONEST_MODEL, PROJECT, WITHOUT_NPM } from "./fixture";

export * from "./fixture";

/** Keeps a worker running for the tests of this file. `replace` drains it and starts another. */
export function withWorker() {
  let worker;
  beforeAll(async () => void (worker = await startWorker()));
  afterAll(async () => {
    await worker.drain();
    await closeQueues();
  });
  return {
    async replace() {
      await worker.drain();
      worker = await startWorker();
    },
  };
}

/**
 * Starts a run under full autonomy. `files: null` leaves the repository empty, `model` replaces roles of the honest
 * model, `settings` are the project's, and `person` brings an organisation that exists already, as `project` does one of its projects.
 */
export async function aRun({
  files = PROJECT,
  vendors = ["anthropic"],
  model: script = {},
  settings,
  variables = [],
  request,
  pipeline,
  person: given,
  project: existing,
} = {}) {
  const person = given ?? (await aPerson());
  const model = await startScriptedModel({ ...HONEST_MODEL, ...script });
  for (const vendor of vendors) await aProvider(person, vendor, { apiKey: model.key, baseUrl: model.url });
  const project = existing ?? (await aProject(person));
  const repository = repositoryOf(person.orgId, project.id);
  if (files) await pushToMain(repository, files);

  const api = apiAs(person);
  if (files === PROJECT) await api("PATCH", `/projects/${project.id}`, WITHOUT_NPM);
  if (settings) await api("PATCH", `/projects/${project.id}`, settings);
  for (const variable of variables) await api("PUT", `/projects/${project.id}/environment/variables`, variable);
  if (pipeline)
    await api("PUT", `/projects/${project.id}/pipelines/${pipeline.name}`, { source: JSON.stringify(pipeline) });
  const { id } = await api("POST", `/projects/${project.id}/runs`, { brief: BRIEF, autonomy: "full", ...request });
  onTestFinished(async () => {
    await call(person, "POST", `/runs/${id}/cancel`);
    await model.stop();
  });
  return {
    ...watching(person, id, model),
    project,
    repository,
    model,
    read: async (commit, path) => String(await bytesAt(repository, commit, path)),
  };
}

export async function pushToMain(repository, files) {
  const parent = await branchHead(repository, "main");
  const commit = await commitFiles(repository, files, parent);
  await moveBranch(repository, "main", commit, parent);
  return commit;
}

/** Answers with the body, and fails the test on an error. */
export function apiAs(person) {
  return async (method, path, body?) => {
    const response = await call(person, method, path, body);
    expect(response.status, `${method} ${path}: ${response.body?.error?.message}`).toBeLessThan(300);
    return response.body;
  };
}

export function watching(person, id, model?) {
  const api = apiAs(person);
  const get = () => api("GET", `/runs/${id}`);

  async function waitFor(isSo) {
    for (;;) {
      expect(model?.problems ?? []).toEqual([]);
      if (await isSo()) return;
      await sleep(400);
    }
  }

  /** Reading the whole view is costly. For a condition that does not need it, there is `waitFor`. */
  async function until(holds) {
    let view;
    await waitFor(async () => holds((view = await get())));
    return view;
  }

  async function rest() {
    const isAtRest = ({ status }) => status !== "running" && status !== "paused";
    const stored = (tx) => tx.run.findUniqueOrThrow({ where: { id }, select: { status: true } });
    await waitFor(async () => isAtRest(await inOrganisation(person.orgId, stored)));
    return until(isAtRest);
  }

  return {
    id,
    person,
    api,
    get,
    waitFor,
    until,
    rest,
    post: (path, body?) => api("POST", `/runs/${id}/${path}`, body),
    reaches: (role, turns = 1, task?) =>
      waitFor(() => model.sessions(role, task).some((session) => session.turns >= turns)),
    answer: (checkpoint, body = { decision: "approve" }) => api("POST", `/checkpoints/${checkpoint.id}/answers`, body),
    evidence: async () => (await api("GET", `/runs/${id}/proof`)).evidence,
    events: async () =>
      (
        await inOrganisation(person.orgId, (tx) => tx.event.findMany({ where: { logId: id }, orderBy: { seq: "asc" } }))
      ).map(({ body }) => body),

    async checkpoint(type) {
      const { reason, checkpoints } = await rest();
      const open = checkpoints.filter(({ status }) => status === "open");
      expect(
        open.map((checkpoint) => checkpoint.type),
        `${reason}\n${open[0]?.context}`,
      ).toEqual([type]);
      return open[0];
    },

    async verified() {
      const view = await rest();
      expect(view.status, `${view.reason}\n${view.checkpoints.at(-1)?.context}`).toBe("verified");
      expect(view.criteria.map(({ verdict, commit }) => [verdict, commit])).toEqual(
        view.criteria.map(() => ["pass", view.headCommit]),
      );
      return view;
    },
  };
}
