import type { Transition } from "@/lib/core/decide";
import type { Phase } from "@/lib/core/phase";
import { isSameData } from "@/lib/core/plain-data";
import type { History } from "@/lib/core/step";
import type { Prisma } from "@/lib/platform/database/generated/client";
import type { Transaction } from "@/lib/platform/database/transactions";
import { auditDecisions } from "../audit-decisions";
import { appendEvents } from "../events/append";
import { saveLearnings } from "../learnings";
import { queueOutgoing } from "../outbox/of-transition";
import { storeLetters } from "../parts/letters";
import { saveSections } from "../parts/split-brief";
import type { LoadedRun } from "./load-state";
import { ATTEMPT, CHECKPOINT, CRITERION, type Mapping, MESSAGE, PHASE, RUN, TASK } from "./rows";

interface Owner {
  orgId: string;
  runId: string;
}

interface Table<Data> {
  createMany(args: { data: Data[] }): Promise<unknown>;
  updateMany(args: { where: object; data: object }): Promise<unknown>;
}

/** Writes what a decision changed, and nothing else. */
export async function saveTransition(
  tx: Transaction,
  loaded: LoadedRun,
  transition: Transition,
  now: number,
): Promise<void> {
  const { state: before, row } = loaded;
  const { state, history, orders, events } = transition;
  const owner = { orgId: row.orgId, runId: row.id };
  const save = savingFor(owner);

  if (!isSameData(state.run, before.run))
    await tx.run.updateMany({ where: { id: row.id }, data: RUN.write<Prisma.RunUpdateManyMutationInput>(state.run) });
  if (!isSameData(state.criteria, before.criteria)) {
    await tx.criterion.deleteMany({ where: { runId: row.id, id: { notIn: state.criteria.map(({ id }) => id) } } });
    await save(tx.criterion, CRITERION, "id", before.criteria, state.criteria);
  }
  await save(tx.task, TASK, "key", before.tasks, [...history.tasks, ...state.tasks]);
  await save(tx.attempt, ATTEMPT, "id", before.attempts, [...history.attempts, ...state.attempts]);
  await save(tx.phase, PHASE, "id", before.phases, [...history.phases, ...state.phases]);
  await save(tx.checkpoint, CHECKPOINT, "id", before.checkpoints, [...history.checkpoints, ...state.checkpoints]);
  await save(tx.message, MESSAGE, "id", before.messages, [...history.messages, ...state.messages]);
  await revokeLeases(tx, history.phases);

  await saveHistory(tx, owner, history, new Date(now));
  await saveLearnings(tx, { ...owner, projectType: row.projectType }, history.learnings);
  for (const order of orders) {
    if (order.type !== "timer.set") continue;
    const timer = { ...owner, name: order.name, dueAt: new Date(order.at) };
    await tx.timer.upsert({ where: { runId_name: { runId: row.id, name: order.name } }, create: timer, update: timer });
  }
  await saveSections(tx, owner, history.sections);
  await storeLetters(tx, owner, orders);
  await auditDecisions(tx, loaded, transition);
  await queueOutgoing(tx, loaded, transition);
  // Last, since it locks the log's counter, for which every session of the run may be waiting.
  await appendEvents(tx, owner, events);
}

function savingFor(owner: Owner) {
  return async <Item, Data>(
    table: Table<Data>,
    { write }: Pick<Mapping<Item, never>, "write">,
    key: keyof Item,
    before: Item[],
    after: Item[],
  ): Promise<void> => {
    const stored = new Map(before.map((item) => [item[key], item]));
    const added = after.filter((item) => !stored.has(item[key]));
    const changed = after.filter((item) => stored.has(item[key]) && !isSameData(stored.get(item[key]), item));

    if (added.length > 0) await table.createMany({ data: added.map((item) => ({ ...write<Data>(item), ...owner })) });
    for (const item of changed)
      await table.updateMany({ where: { runId: owner.runId, [key]: item[key] }, data: write<object>(item) });
  };
}

/** From here on, whatever the worker of a cancelled phase reports or asks for is refused. */
async function revokeLeases(tx: Transaction, ended: Phase[]): Promise<void> {
  const ids = ended.filter(({ state }) => state === "cancelled").map(({ id }) => id);
  if (ids.length > 0)
    await tx.phase.updateMany({ where: { id: { in: ids } }, data: { leaseToken: null, leaseExpiresAt: null } });
}

async function saveHistory(
  tx: Transaction,
  owner: Owner,
  { decisions, evidence, plans, resolutions, criteriaFiles }: History,
  at: Date,
): Promise<void> {
  const stamped = <Item>(items: Item[]) => ({ data: items.map((item) => ({ ...item, ...owner, at })) });
  if (decisions.length > 0) await tx.decision.createMany(stamped(decisions));
  if (evidence.length > 0)
    await tx.evidence.createMany(
      stamped(
        evidence.map(({ report, ...check }) => ({
          ...check,
          report: (report ?? undefined) as Prisma.InputJsonObject | undefined,
        })),
      ),
    );
  if (plans.length > 0) await tx.plan.createMany(stamped(plans));
  for (const { comment: number, ...resolution } of resolutions) {
    await tx.comment.updateMany({ where: { runId: owner.runId, number }, data: { resolution } });
  }
  if (!criteriaFiles) return;

  const { files, replace } = criteriaFiles;
  await tx.criteriaFile.deleteMany({
    where: { runId: owner.runId, ...(!replace && { path: { in: files.map(({ path }) => path) } }) },
  });
  await tx.criteriaFile.createMany({
    data: files.map(({ path, content, overlay = false }) => ({ ...owner, path, content, overlay })),
  });
}
