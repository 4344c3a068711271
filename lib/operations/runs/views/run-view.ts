import type { CriterionView, MessageView, RunView } from "@/lib/contracts/runs";
import type { Criterion, Message } from "@/lib/core/state";
import { approvalsFor } from "@/lib/engine/approvals";
import { lastSeq } from "@/lib/engine/events";
import { toCriterion, toMessage, toRun } from "@/lib/engine/store/rows";
import { isoTime } from "@/lib/engine/time";
import { runUsage } from "@/lib/engine/usage";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { cloneUrlOf } from "../../access";
import { readFamilyView } from "../../parts/family-view";
import { checkpointViews } from "./checkpoint-view";
import { runHeadline } from "./run-headline";
import { taskViews } from "./task-view";

export function readRunView(orgId: string, runId: string): Promise<RunView> {
  return inOrganisation(orgId, async (tx) => {
    // First, so that whatever changes while the rest is read is announced by an event after this number.
    const seq = await lastSeq(tx, runId);
    const row = await tx.run.findUniqueOrThrow({
      where: { id: runId },
      include: {
        project: { select: { id: true, name: true, demo: true, approvals: true } },
        criteria: { orderBy: { position: "asc" } },
        tasks: { orderBy: { position: "asc" } },
        attempts: true,
        checkpoints: true,
        messages: { orderBy: { serial: "asc" } },
      },
    });
    const run = toRun(row);

    return {
      ...runHeadline(row, await runUsage(tx, [runId])),
      ...(await readFamilyView(tx, run)),
      orgId,
      project: { id: row.project.id, name: row.project.name, cloneUrl: cloneUrlOf(row.project.id) },
      brief: row.brief,
      pause: run.pause,
      resumesAt: isoTime(run.providerWait?.until ?? null),
      autonomy: run.autonomy,
      workflow: run.workflow,
      branch: row.branch,
      baseBranch: row.baseBranch,
      baseCommit: run.baseCommit,
      headCommit: run.headCommit,
      interface: run.interface,
      criteria: row.criteria.map(toCriterion).map(criterionView),
      triage: run.triage,
      interview: run.interview,
      amendments: run.amendments,
      allowedSecrets: run.agenda.allowedSecrets,
      approvals: await approvalsFor(tx, row),
      planVersion: run.planVersion,
      milestones: run.milestones.map(({ id, title, done, summary }) => ({ id, title, done, summary })),
      tasks: taskViews(row.tasks, row.attempts),
      checkpoints: checkpointViews(row.checkpoints),
      messages: row.messages.map(toMessage).map(messageView),
      lastSeq: seq,
    };
  });
}

function criterionView(criterion: Criterion): CriterionView {
  const { id, kind, text, decidedBy, command, target, verdict, commit, before, confirmedBy, assessment } = criterion;
  return { id, kind, text, decidedBy, command, target, verdict, commit, before, confirmedBy, assessment };
}

function messageView({ id, from, text, author, automatic, status, at }: Message): MessageView {
  return { id, from, text, author: author?.name ?? null, automatic, status, at: isoTime(at) };
}
