import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { followEvents } from "@/lib/client/follow-events";
import { isAppError } from "@/lib/contracts/errors";
import type { RunEvent } from "@/lib/contracts/events";
import type { RunView } from "@/lib/contracts/runs";
import type { Workflow } from "@/lib/contracts/words";
import { TRY_AGAIN } from "@/lib/core/checkpoints/obstacle";
import { WORKER_LOST } from "@/lib/engine/sweeper";
import { briefOf, PIPELINE } from "./model";
import type { Tenant } from "./tenant";

const POLL_MS = 1000;
/** A run whose watcher hears nothing for this long is given up. */
const SILENCE_MS = 120_000;

/** Two tasks at once take turns to merge. */
const TASKS: Record<Workflow, number> = { solo: 2, crew: 1, pipeline: 1 };

export interface DrivenRun {
  /** As it was left. */
  view: RunView;
  /** As its watcher got them. */
  heard: RunEvent[];
  /** How often one of its phases lost three workers in a row, at which the engine asks people. */
  triesAgain: number;
}

/** Does what a person would: makes a project, starts a run, watches it, and merges it once it is verified. */
export async function driveRun(tenant: Tenant, workflow: Workflow, giveUp: AbortSignal): Promise<DrivenRun> {
  const run: DrivenRun = { view: await startRun(tenant, workflow), heard: [], triesAgain: 0 };
  const { id } = run.view;
  const leaving = new AbortController();
  let heardAt = performance.now();
  const isPatient = () => !giveUp.aborted && performance.now() - heardAt < SILENCE_MS;

  async function watch(): Promise<void> {
    const url = (after: number) => tenant.nextApi().eventsUrl(id, after);
    for await (const event of followEvents({ url, token: tenant.token, after: 0, signal: leaving.signal })) {
      run.heard.push(event);
      heardAt = performance.now();
    }
  }

  async function steer(): Promise<void> {
    while (isPatient() && (await act(tenant, run))) {
      await sleep(POLL_MS);
      run.view = await tenant.call((api) => api.getRun(id));
    }
    const [last] = (await tenant.call((api) => api.readLog(id, { limit: 1 }))).events;
    while (isPatient() && (run.heard.at(-1)?.seq ?? 0) < (last?.seq ?? 0)) await sleep(100);
  }

  await Promise.all([watch(), steer().finally(() => leaving.abort())]);
  return run;
}

async function startRun({ orgId, call }: Tenant, workflow: Workflow): Promise<RunView> {
  const project = await call((api) => api.createProject(orgId, { name: `${workflow} ${randomUUID()}` }));
  const pipeline = workflow === "pipeline" ? PIPELINE.name : undefined;
  if (pipeline) await call((api) => api.savePipeline(project.id, pipeline, { source: JSON.stringify(PIPELINE) }));
  const request = { brief: briefOf(TASKS[workflow]), autonomy: "full", workflow, pipeline } as const;
  const idempotencyKey = randomUUID();
  return call((api) => api.startRun(project.id, request, { idempotencyKey }));
}

/** False once there is nothing more to wait for. */
async function act({ call }: Tenant, run: DrivenRun): Promise<boolean> {
  const { id, status, delivery, checkpoints } = run.view;
  const open = checkpoints.find((checkpoint) => checkpoint.status === "open");
  const refusal = delivery?.status === "refused" ? delivery.detail : null;
  const obstacle = open ? (open.context ?? open.question) : refusal;
  if (obstacle !== null && !obstacle.includes(WORKER_LOST)) return false;
  if (obstacle !== null) run.triesAgain += 1;

  if (open) {
    await call((api) => api.answerCheckpoint(open.id, { decision: "answer", option: TRY_AGAIN })).catch(unlessDone);
  } else if (status === "verified" && (delivery === null || delivery.status === "refused")) {
    await call((api) => api.mergeRun(id)).catch(unlessDone);
  }
  return delivery?.status !== "merged";
}

/** An earlier try had arrived, and only its answer was lost. */
function unlessDone(error: unknown): void {
  if (!isAppError(error) || error.code !== "conflict") throw error;
}
