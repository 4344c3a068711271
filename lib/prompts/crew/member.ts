import { partSchema } from "@/lib/contracts/crew";
import type { PhaseSpecs } from "@/lib/core/phase";
import { findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Attempt, Task } from "@/lib/core/state";
import { crewOf } from "@/lib/core/workflows/crew/lookup";
import type { Member } from "@/lib/core/workflows/crew/state";
import { findingsFor } from "@/lib/core/workflows/peer-review/lookup";
import {
  briefBlock,
  type Context,
  guidanceBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  projectChecksBlock,
  taskBlock,
} from "../context";
import { dueCriteriaBlock, executorAnswerFormat, executorLimits, HONEST_WORK } from "../executor";
import { block, paragraphs } from "../format";
import { peerFindingsBlock } from "../peer-findings";
import { assignmentsBlock, interfacesBlock, signalsBlock } from "./blocks";

interface Membership {
  task: Task;
  attempt: Attempt;
  member: Member;
  why: PhaseSpecs["crew"]["why"];
  /** The workspace starts with uncommitted work on this assignment. */
  hasWork: boolean;
  /** Where the other agents' changes so far lie, as patches. */
  patches: string[];
}

export const SIGNAL_COMPLETE_FIRST =
  'You answered `done` without signalling it. If your assignment is finished, run `proofline-signal complete "what you did"` in your shell.';

const SIGNALS = `## Signals
Tell the engine where you are by running \`proofline-signal NAME "one sentence"\` in your shell. The team sees each signal at once.
- \`progress\`: what you are doing now.
- \`step_done\`: a substantial step is finished and more remain. Other agents review it, so send this only a few times, and not for your last step.
- \`request_review\`: you want a second opinion on something that you name.
- \`blocker\`: you cannot go on, such as when an interface cannot work as written. Say exactly why.
- \`complete\`: your whole assignment is finished. Send it last, just before your answer: \`done\` does not count without it.
Send a signal as a command of its own, and once. During a review you are frozen, so a command may seem to take long. You hear from reviewers only if they have found something.`;

function patchesNote({ patches }: Membership): string | false {
  return (
    patches.length > 0 &&
    `The others' changes, as of their last snapshot, are in ${patches.join(" and ")}. To try your work with theirs, copy /workspace to /tmp and \`git apply\` them there, never in /workspace.`
  );
}

export function memberPrompt(context: Context, membership: Membership): string {
  const { task, attempt, member, hasWork } = membership;
  const crew = crewOf(attempt);
  return paragraphs(
    `You are the \`${member.part}\` agent of a crew in a run of Proofline. Three agents build one task at the same time, each in its own copy of the repository; yours is at /workspace. When all are complete, git combines the three copies.`,
    HOW_PROOFLINE_WORKS,
    taskBlock(task),
    assignmentsBlock([member], "Your assignment:"),
    interfacesBlock(crew),
    assignmentsBlock(
      crew.members.filter((other) => other !== member),
      "The others' assignments, which are not yours to do:",
    ),
    block(
      "earlier-attempts",
      findingsOfLadder(task).join("\n\n"),
      "Earlier attempts at this task failed. Mend the points that fall within your assignment:",
    ),
    block("directions", attempt.solo.advice, "The lead's advice for this attempt:"),
    hasWork &&
      "The workspace already holds work on your assignment, as uncommitted changes: `git status` shows them. Build on what is right in it.",
    signalsBlock(crew, partSchema.options, "What the crew has signalled so far:"),
    peerFindingsBlock(findingsFor(attempt, member.part)),
    patchesNote(membership),
    briefBlock(context),
    dueCriteriaBlock(context, task),
    projectChecksBlock(context),
    instructionsBlock(context),
    `## How to work
- Read the code around your assignment first, and follow its conventions. Change only the files that you own: anything else collides with another agent's work.
- The others' new code is not in your copy. Write against the interfaces, and leave no stand-in for their files in /workspace; try things with stand-ins in a copy under /tmp. Run the checks that you can: one that fails only for want of their part is expected.
${HONEST_WORK}
- The files in /workspace when you end are your result; there is no need to commit. Remove your scratch files.`,
    SIGNALS,
    executorLimits(context),
    executorAnswerFormat(),
  );
}

const WHY_CONTINUED: Record<Membership["why"], string> = {
  begin: "Your session was interrupted.",
  turn_limit: "You reached your limit while still making progress, and have been given more turns.",
  blocked:
    "You said that you were blocked, and other agents have looked into it. Answer `blocked` again only if you still are.",
};

/** For a conversation that already holds the whole prompt. */
export function memberContinuation(membership: Membership): string {
  const { task, attempt, member, why } = membership;
  return paragraphs(
    `${WHY_CONTINUED[why]} Your files are in /workspace; running processes, /tmp and whatever git ignores may be gone.`,
    peerFindingsBlock(findingsFor(attempt, member.part).slice(member.read.findings)),
    guidanceBlock(task),
    patchesNote(membership),
    "Finish your assignment, run `proofline-signal complete` with one sentence (even if you have before), and end with the JSON object that was asked for.",
  );
}
