import { type PeerReviewAnswer, peerReviewAnswerSchema } from "@/lib/contracts/answers/crew";
import { partSchema, type ReviewTrigger, type Seat } from "@/lib/contracts/crew";
import type { Attempt, Task } from "@/lib/core/state";
import { bullets, listed } from "@/lib/core/text";
import { isFinal } from "@/lib/core/workflows/peer-review/lookup";
import type { Cycle } from "@/lib/core/workflows/peer-review/state";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  readOnlyLimits,
  taskBlock,
} from "./context";
import { assignmentsBlock, interfacesBlock, signalsBlock } from "./crew/blocks";
import { answerFormat, block, paragraphs } from "./format";

const EARLIER_FINDINGS_SHOWN = 30;
const PATHS_SHOWN = 30;

export interface WorkUnderReview {
  seat: Seat;
  diff: string;
  /** Changed files that are not in its assignment. */
  notOwned: string[];
}

export interface PeerSituation {
  task: Task;
  attempt: Attempt;
  cycle: Cycle;
  /** Files in which the agents' changes collide. */
  conflicts: string[];
}

const OCCASIONS: Record<ReviewTrigger["cause"], (trigger: ReviewTrigger) => string> = {
  step_done: ({ seat, text }) => `${seat} has finished a step: ${text}`,
  blocker: ({ seat, text }) => `${seat} says that it cannot go on: ${text}`,
  request_review: ({ seat, text }) => `${seat} asks for a review: ${text}`,
  complete: () => "Every agent says that its assignment is complete.",
  time: () => "Nobody has looked at the work for a while.",
  person: () => "A person on the team asked for a review.",
};

/** What the reviewers and the lead both read. */
export function peerMaterial(context: Context, { task, attempt, cycle, conflicts }: PeerSituation): string {
  const { crew, peerReviews } = attempt;
  return paragraphs(
    block("situation", bullets(cycle.triggers.map((trigger) => OCCASIONS[trigger.cause](trigger))), "Why now:"),
    taskBlock(task),
    crew &&
      !attempt.candidate &&
      paragraphs(
        assignmentsBlock(crew.members, "Three agents build it at the same time, each in its own copy:"),
        interfacesBlock(crew),
        signalsBlock(crew, partSchema.options, "What they have signalled. These are claims; trust only the code:"),
      ),
    block(
      "earlier-findings",
      bullets(peerReviews.findings.slice(-EARLIER_FINDINGS_SHOWN).map(({ to, text }) => `To ${to}, from ${text}`)),
      "What they were told after earlier reviews. What the lead or people have settled stays settled:",
    ),
    briefBlock(context),
    criteriaBlock(context, ({ id }) => (task.criteria.includes(id) ? "this task serves it" : undefined)),
    instructionsBlock(context),
    "/workspace holds a snapshot of all the work as uncommitted changes, which `git status` and `git diff` show.",
    conflicts.length > 0 &&
      `The agents' changes collide in ${listed(conflicts)}, which hold git's markers. An integrator will resolve that, so the markers are no finding.`,
  );
}

function workBlock({ seat, diff, notOwned }: WorkUnderReview): string {
  return paragraphs(
    block("diff", diff || "No change yet.", `The work of \`${seat}\`, which you review:`),
    notOwned.length > 0 && `It changes ${listed(notOwned.slice(0, PATHS_SHOWN))}, which \`${seat}\` does not own.`,
  );
}

export function peerReviewerPrompt(context: Context, situation: PeerSituation, works: WorkUnderReview[]): string {
  const example: PeerReviewAnswer = {
    verdict: "concerns",
    summary: "The search is sound, but it does not keep to the agreed interface.",
    findings: works.slice(0, 1).map(({ seat }) => ({
      to: seat,
      text: "src/search.js line 12 returns [] for a blank query, and callers expect a RangeError. Throw one.",
    })),
  };
  return paragraphs(
    "You are a peer reviewer in a run of Proofline. Other agents are building a task, and are frozen while you read a snapshot of their work. You change nothing.",
    HOW_PROOFLINE_WORKS,
    peerMaterial(context, situation),
    ...works.map(workBlock),
    `## What to look for
${
  isFinal(situation.cycle)
    ? "This is the last look before the parts are combined and checked. See that each assignment is wholly done, and above all that the parts fit: their authors have not run them together. Run the tests if they need nothing installed."
    : "The work is unfinished, so what is merely not written yet is no finding. Look for what would be costly to find later: a wrong direction, a broken interface, a real bug. Answer what an agent has asked."
}
- \`approved\`: nothing must change. Taste and small improvements are no reason to withhold it.
- \`concerns\`: something must change, and its author can mend it: a bug, a departure from the task or the interfaces, a stub, a weakened test, code that special-cases a check. If you see a way past an agent's blocker, this is the verdict.
- \`blocker\`: no agent should go on until a person decides, such as when requirements contradict each other, or the work would destroy data or expose a secret. It stops everyone, so never use it for what an agent can mend.`,
    `## Your limits\n${readOnlyLimits(context)} Be quick: the others are waiting. ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      peerReviewAnswerSchema,
      example,
      `Each finding interrupts the agent that \`to\` names (${listed(Object.keys(situation.cycle.commits).map((seat) => `\`${seat}\``))}) and reaches it unedited, so it names the file, the fault and what would mend it. With \`approved\`, leave \`findings\` empty unless an agent's signal asked a question that you can answer.`,
    ),
  );
}
