import type { Checkpoint, Run, RunState } from "@/lib/core/state";
import { counted } from "@/lib/core/text";
import type { Transaction } from "@/lib/platform/database/transactions";
import { awaitedPeople } from "../awaited";
import type { LoadedRun } from "../store/load-state";
import { queueNotice } from "./queue";

type Row = LoadedRun["row"];

const about = ({ orgId, id }: Row) => ({ orgId, runId: id, path: `/runs/${id}` });
const which = ({ project }: Row, { title }: Run): string => `Project: ${project.name}\nRun: ${title}`;

/** For those who can answer it. */
export async function queueCheckpointNotice(
  tx: Transaction,
  row: Row,
  run: Run,
  checkpoint: Checkpoint,
): Promise<void> {
  await queueNotice(tx, {
    ...about(row),
    kind: "checkpoint",
    checkpointId: checkpoint.id,
    userIds: (await awaitedPeople(tx, row, checkpoint)).map(({ id }) => id),
    subject: `Waiting for an answer: ${run.title}`,
    text: `${which(row, run)}\n\n${checkpoint.question}`,
  });
}

/** For whoever started the run. */
export async function queueFinishNotice(tx: Transaction, row: Row, { run, criteria }: RunState): Promise<void> {
  const proven = criteria.filter(({ verdict }) => verdict === "pass").length;
  await queueNotice(tx, {
    ...about(row),
    kind: "run_finished",
    userIds: [row.startedById],
    subject: `Finished as ${run.status}: ${run.title}`,
    text: `${which(row, run)}\n\n${proven} of ${counted(criteria.length, "criterion", "criteria")} passed.`,
  });
}
