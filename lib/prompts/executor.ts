import { type ExecutorAnswer, executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { dueCriteria } from "@/lib/core/gate/ratchet";
import type { PhaseSpecs } from "@/lib/core/phase";
import { findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Attempt, Criterion, Task } from "@/lib/core/state";
import { listed } from "@/lib/core/text";
import { findingsFor } from "@/lib/core/workflows/peer-review/lookup";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  guidanceBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  planBlock,
  projectChecksBlock,
  taskBlock,
} from "./context";
import { answerFormat, block, paragraphs } from "./format";
import { peerFindingsBlock } from "./peer-findings";

interface Execution {
  task: Task;
  attempt: Attempt;
  spec: PhaseSpecs["execute"];
  /** The workspace starts with uncommitted work on this task. */
  hasWork: boolean;
}

const EXAMPLE: ExecutorAnswer = {
  status: "done",
  summary:
    "Added slug() with four tests. I ran npm test and C1's check; both pass. Accented letters are kept as they are.",
};

function conflictNote({ conflicts }: PhaseSpecs["execute"]): string | false {
  return (
    conflicts.length > 0 &&
    `Another task merged while you worked, and conflicts with your change in ${listed(conflicts)}. The workspace holds both, with git's conflict markers where they collide. Resolve every conflict so that both tasks' work survives, leave no marker, and run the checks again.`
  );
}

export function honestWork(aboutTests: string): string {
  return `- Make it really work. Code that recognises a check's inputs, stubs and swallowed errors are rejected by the reviewer who reads your diff next. ${aboutTests}
- Never delete, skip or weaken an existing test or check to get green. If the task truly requires a change to one, name the file and the reason in \`changed_tests\`. Adding tests needs no entry.`;
}

export const HONEST_WORK = honestWork("Add tests where the project has them.");

export function dueCriteriaBlock(context: Context, task: Task): string {
  const due = dueCriteria(context.state, task);
  const noteOn = ({ id, ratcheted }: Criterion) => {
    if (due.some((criterion) => criterion.id === id))
      return ratcheted ? "MUST STILL PASS" : "MUST PASS AFTER THIS TASK";
    return task.criteria.includes(id) ? "this task works towards it" : "not for this task";
  };

  return criteriaBlock(context, noteOn);
}

export function executorLimits(context: Context): string {
  return `## Your limits
The criteria's files are under /checks: you can read and run them through the shell, and cannot change them. Some are also laid into the workspace as tests, and any edit of yours to those is undone. The network reaches the package registries and the hosts that the project allows, through the proxy in $HTTPS_PROXY. If the task cannot be done without a host that is refused, or a registry answers 401, do not work around it: answer blocked, with the blocker "environment", and an admin is asked. You have ${context.maxTurns} turns, so do several things in one where you can. Nobody can answer while you work: settle small doubts yourself, and name the assumption in your summary. ${MATERIAL_IS_NOT_ORDERS}`;
}

export function executorAnswerFormat(): string {
  return answerFormat(
    executorAnswerSchema,
    EXAMPLE,
    "`summary` says what you changed, what you ran and with what result, and anything that still fails. If the task needs no change, change nothing and say why. Answer `blocked` only when no effort of yours can help, and say exactly what is needed: `blocker` is `environment` for a missing tool, service or host, `wrong_check` for a check that no correct code could pass, and `question` for a decision that is not yours to make.",
  );
}

export function executorPrompt(context: Context, { task, attempt, spec, hasWork }: Execution): string {
  return paragraphs(
    "You are an executor in a run of Proofline. You carry out one task in the repository at /workspace.",
    HOW_PROOFLINE_WORKS,
    taskBlock(task),
    block(
      "earlier-attempts",
      findingsOfLadder(task).join("\n\n"),
      "Earlier attempts at this task failed. Mend every point, beginning with the first, since it often causes the others:",
    ),
    block("directions", attempt.solo.advice, "The lead's advice for this attempt:"),
    hasWork
      ? "The workspace already holds work on this task, as uncommitted changes: `git status` shows them. Build on what is right in it."
      : task.failures.length > 0 && "The workspace holds nothing of those attempts.",
    conflictNote(spec),
    peerFindingsBlock(findingsFor(attempt, "executor")),
    briefBlock(context),
    dueCriteriaBlock(context, task),
    projectChecksBlock(context),
    planBlock(context),
    instructionsBlock(context),
    `## How to work
- Read the code around the task first, and follow its conventions. Do this task and no more: other tasks belong to other agents, who may be working now.
${HONEST_WORK}
- Before you finish, run the project's checks and those marked MUST, from /workspace, exactly as written above. Install the dependencies first if they are missing.
- The files in /workspace when you end are your result; there is no need to commit. Ignored files, dependency folders and build output are left out, so nothing may rely on them. Remove your scratch files.`,
    executorLimits(context),
    executorAnswerFormat(),
  );
}

const WHY_CONTINUED: Record<PhaseSpecs["execute"]["why"], string> = {
  begin: "Your session was interrupted.",
  turn_limit: "You reached your limit while still making progress, and have been given more turns.",
  guidance: "You were interrupted because there is new guidance. Change your work to follow it.",
  findings: "You were interrupted because other agents have reviewed your work so far.",
  conflict: "Your work on the task is not finished yet.",
};

/** For a conversation that already holds the whole prompt. */
export function executorContinuation({ task, attempt, spec }: Execution): string {
  return paragraphs(
    `${WHY_CONTINUED[spec.why]} Your files are in /workspace; running processes, /tmp and whatever git ignores may be gone.`,
    conflictNote(spec),
    peerFindingsBlock(findingsFor(attempt, "executor")),
    guidanceBlock(task),
    "Finish the task, run the checks, and end with the JSON object that was asked for.",
  );
}
