import { AppError } from "@/lib/contracts/errors";
import { askLeadSchema } from "@/lib/contracts/projects";
import { tierSchema, vendorSchema } from "@/lib/contracts/words";
import type { RunState } from "@/lib/core/state";
import type { Project, Run } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { approvalsFor } from "../approvals";
import { toBreaker } from "../breakers";
import { toAttempt, toCheckpoint, toCriterion, toMessage, toPhase, toRun, toTask } from "./rows";

export interface LoadedRun {
  state: RunState;
  /** With what the core has no use for: the branch and the project. The brief may be long, and no decision reads it. */
  row: Omit<Run, "brief"> & { project: Project };
}

export const UNENDED_PHASES = ["held", "live", "stopping"];

/** Locks the run until the transaction ends, and returns the database's time. Rows that refer to it can still be added. */
export async function lockRun(tx: Transaction, runId: string): Promise<number> {
  const [locked] = await tx.$queryRaw<{ now: Date }[]>`
    SELECT clock_timestamp() AS now FROM (SELECT 1 FROM "Run" WHERE id = ${runId} FOR NO KEY UPDATE) AS locked`;
  if (!locked) throw new AppError("not_found", "There is no such run.");
  return locked.now.getTime();
}

export async function loadRun(tx: Transaction, runId: string): Promise<LoadedRun> {
  const { criteria, tasks, attempts, phases, checkpoints, messages, ...row } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    omit: { brief: true },
    include: {
      project: { include: { organisation: { select: { providers: { select: { vendor: true, breaker: true } } } } } },
      criteria: { orderBy: { position: "asc" } },
      tasks: { where: { status: { not: "dropped" } }, orderBy: { position: "asc" } },
      attempts: { where: { status: "open" }, orderBy: [{ startedAt: "asc" }, { id: "asc" }] },
      phases: { where: { state: { in: UNENDED_PHASES } }, orderBy: [{ queuedAt: "asc" }, { id: "asc" }] },
      checkpoints: { where: { status: "open" }, orderBy: [{ openedAt: "asc" }, { id: "asc" }] },
      messages: { where: { status: { in: ["queued", "read"] } }, orderBy: { serial: "asc" } },
    },
  });
  const { providers } = row.project.organisation;

  const state: RunState = {
    run: toRun(row),
    criteria: criteria.map(toCriterion),
    tasks: tasks.map(toTask),
    attempts: attempts.map(toAttempt),
    phases: phases.map(toPhase),
    checkpoints: checkpoints.map(toCheckpoint),
    messages: messages.map(toMessage),
    settings: {
      // The demo's scripted model speaks for every vendor.
      vendors: row.project.demo
        ? vendorSchema.options.slice()
        : providers.map(({ vendor }) => vendorSchema.parse(vendor)),
      breakers: row.project.demo ? [] : providers.flatMap((provider) => toBreaker(provider) ?? []),
      askLead: askLeadSchema.parse(row.project.askLead),
      lowestTier: tierSchema.parse(row.project.lowestTier),
      hasUpstream: row.project.importUrl !== null,
      approvals: await approvalsFor(tx, row),
    },
  };
  return { state, row };
}
