import type { RunView } from "@/lib/contracts/runs";
import type { RunStatus } from "@/lib/contracts/words";
import { shorten } from "@/lib/core/text";
import { config } from "@/lib/platform/config";

const MESSAGES_SHOWN = 6;
const TEXT_LENGTH = 4000;
const TASKS_SHOWN = 60;

const NEXT_STEPS: Record<RunStatus, string> = {
  running: "It is working and needs nothing. Nothing is proven until its status is verified.",
  waiting:
    "It waits for people. Show the user what it asks. They can answer at `url`, or tell you what to pass on with send_message, if that can carry such an answer.",
  paused: "It is paused, and `reason` says why. The user can look into it at `url`.",
  verified: "It is proven. Call get_report. The work is on `branch`, which git can fetch from `cloneUrl`.",
  unverified: "People accepted it without full proof. Call get_report, and tell the user what is not proven.",
  cancelled: "It was cancelled, and will not go on.",
};

export function leadOwesReply({ messages }: RunView): boolean {
  return messages.some(({ status }) => status === "queued" || status === "read");
}

/** As much of a run as a model needs, and little enough to be read again and again. */
export function runState(run: RunView): object {
  const { id, title, status, reason, stage, branch, tasks } = run;
  const open = run.checkpoints.filter((checkpoint) => checkpoint.status === "open");
  return {
    id,
    title,
    status,
    reason,
    nextStep: NEXT_STEPS[status],
    stage,
    url: `${config().url}/runs/${id}`,
    branch,
    cloneUrl: run.project.cloneUrl,
    spentUsd: Number(run.usage.usd.toFixed(2)),
    budgetUsd: run.budget.usd,
    waitsOn: open.map(({ type, form, question, context, options, recommendation }) => ({
      type,
      question,
      context: context && shorten(context, TEXT_LENGTH),
      ...(form === "interview" ? { questions: run.interview?.questions } : { options, recommendation }),
    })),
    criteria: run.criteria.map(({ id, text, verdict }) => ({ id, text, verdict })),
    taskCount: tasks.length,
    tasks: tasks.slice(0, TASKS_SHOWN).map(({ id, title, status }) => ({ id, title, status })),
    parts: run.manifest?.parts.map(({ title, status, runId, progress }) => ({ title, status, runId, progress })),
    latestMessages: run.messages
      .slice(-MESSAGES_SHOWN)
      .map(({ from, author, text }) => ({ from, author, text: shorten(text, TEXT_LENGTH) })),
    leadOwesReply: leadOwesReply(run),
  };
}
