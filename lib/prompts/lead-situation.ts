import type { Trigger } from "@/lib/contracts/words";
import { describeRun } from "@/lib/core/lead/describe-run";
import { currentMilestone, isFinished, openAttemptOf } from "@/lib/core/lookup";
import type { Phase, PhaseSpecs } from "@/lib/core/phase";
import { churningFiles, findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Message, RunState, Task } from "@/lib/core/state";
import type { Learning } from "@/lib/core/step";
import { bullets, listed, shortCommit, shorten } from "@/lib/core/text";
import { type Context, learningsBlock, planBlock } from "./context";
import { block, lines, paragraphs } from "./format";

export interface Situation {
  spec: PhaseSpecs["lead"];
  project: { name: string; type: string };
  /** The subjects of the newest commits of the run's branch. */
  commits: string[];
  phases: Phase[];
  chat: Message[];
  learnings: Learning[];
}

const TRIGGERS: Record<Trigger, string> = {
  start: "the plan is ready, and building starts",
  after_execute: "an executor has ended",
  after_review: "a review has ended",
  after_checks: "the gate's checks have ended",
  after_propose: "the proposer has judged a milestone",
  after_replan: "there is a new plan",
  message: "a person has written to you",
  answer: "people have answered your checkpoint; theirs is the last of the answers above",
};

function describeSetback(task: Task): string | undefined {
  if (task.setback?.kind === "question") return `Its executor is blocked on a question: ${task.setback.text}`;
  if (task.setback?.kind === "already_met")
    return "Its executor changed nothing. The engine then ran the task's criteria on the head, and they pass.";
  return undefined;
}

function detailOf(state: RunState, task: Task): string | undefined {
  if (isFinished(task)) return undefined;
  const attempt = openAttemptOf(state, task);
  const facts = [
    task.complexity,
    task.dependsOn.length > 0 && `after ${listed(task.dependsOn)}`,
    task.criteria.length > 0 && `serves ${listed(task.criteria)}`,
    attempt && `attempt ${attempt.number} is open, on the ${attempt.tier} tier`,
  ];
  if (task.milestoneId !== currentMilestone(state)?.id) return facts.filter(Boolean).join("; ");
  return lines(
    facts.filter(Boolean).join("; "),
    `files: ${listed(task.expectedFiles) || "not known"}`,
    shorten(task.narrowedTo ?? task.description, task.status === "active" ? 4000 : 400),
    ...task.guidance.map((text) => `guidance already given: ${text}`),
  );
}

function lastOutcome(task: Task): string {
  const churning = churningFiles(task);
  return block(
    "findings",
    paragraphs(
      describeSetback(task),
      ...findingsOfLadder(task),
      churning.length > 0 && `Every failed attempt changed ${listed(churning)}. The work may be churning.`,
    ),
    `What has gone wrong with ${task.id}, oldest first:`,
  );
}

const speech = ({ author, text }: Message): string => `${author?.name ?? "You"}: ${text}`;

export function situationBlocks(
  context: Context,
  { spec, project, commits, phases, chat, learnings }: Situation,
): string {
  const { state } = context;
  const { run } = state;
  const task = state.tasks.find(({ id }) => id === spec.taskId);
  const checkpoints = state.checkpoints.map(
    ({ id, type, question, options }) => `${id} (${type}): ${question} Options: ${options.join(" | ")}`,
  );
  const situation = lines(
    `Project: ${project.name} (${project.type}). Autonomy: ${run.autonomy}. Lowest tier: ${state.settings.lowestTier}.`,
    `Trigger: ${spec.trigger}: ${TRIGGERS[spec.trigger]}.`,
    `Cycle: ${run.counts.cycle}. Plan version: ${run.planVersion}. Replans since the last progress: ${run.counts.replans}.`,
    task && `Task in question: ${task.id}. Failed attempts on its ladder: ${task.failures.length}.`,
    describeRun(state),
  );

  return paragraphs(
    planBlock(context, (planned) => detailOf(state, planned)),
    block(
      "repository",
      lines(`The run's branch is at ${shortCommit(run.headCommit)}. Its newest commits:`, bullets(commits)),
    ),
    learningsBlock(learnings),
    "## Now",
    block("situation", situation),
    block(
      "last-phases",
      bullets(
        phases.map(
          ({ kind, taskId, state: result, summary }) => `${kind}${taskId ? ` ${taskId}` : ""}, ${result}: ${summary}`,
        ),
      ),
      "The last phases, oldest first:",
    ),
    ...state.tasks.filter(({ status }) => status === "active").map(lastOutcome),
    block("checkpoints", bullets(checkpoints), "Open checkpoints. The run waits for people to answer them:"),
    block(
      "earlier-chat",
      chat.map((message) => shorten(speech(message), 1500)).join("\n"),
      "The chat so far, already dealt with:",
    ),
    block(
      "messages",
      state.messages
        .filter(({ id }) => spec.messageIds.includes(id))
        .map(speech)
        .join("\n\n"),
      "New, and waiting for your answer:",
    ),
    block(
      "refusals",
      bullets(run.agenda.refusals),
      "The engine refused your last answer. One more refusal, and it makes the suggested move itself:",
    ),
  );
}
