import type { Transition } from "@/lib/core/decide";
import { counted } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { awaitedPeople } from "../awaited";
import type { LoadedRun } from "../store/load-state";
import { queueNotice } from "./queue";

/** A checkpoint that opens tells those who can answer it; a run that finishes tells whoever started it. */
export async function queueNoticesOf(
  tx: Transaction,
  { state: before, row }: LoadedRun,
  { state: { run, checkpoints, criteria } }: Transition,
): Promise<void> {
  const about = { orgId: row.orgId, runId: row.id, path: `/runs/${row.id}` };
  const which = `Project: ${row.project.name}\nRun: ${run.title}`;

  for (const checkpoint of checkpoints.filter(({ id }) => !before.checkpoints.some((old) => old.id === id))) {
    await queueNotice(tx, {
      ...about,
      kind: "checkpoint",
      checkpointId: checkpoint.id,
      userIds: (await awaitedPeople(tx, row, checkpoint)).map(({ id }) => id),
      subject: `Waiting for an answer: ${run.title}`,
      text: `${which}\n\n${checkpoint.question}`,
    });
  }

  // Fifty parts would be fifty messages. Their parent says when all is done.
  if (run.parent) return;
  if (run.status === before.run.status || (run.status !== "verified" && run.status !== "unverified")) return;
  const proven = criteria.filter(({ verdict }) => verdict === "pass").length;
  await queueNotice(tx, {
    ...about,
    kind: "run_finished",
    userIds: [row.startedById],
    subject: `Finished as ${run.status}: ${run.title}`,
    text: `${which}\n\n${proven} of ${counted(criteria.length, "criterion", "criteria")} passed.`,
  });
}
