import { type ReviewAnswer, reviewAnswerSchema } from "@/lib/contracts/answers/reviewer";
import type { Suppression } from "@/lib/core/checks/suppressions";
import type { Attempt, Failure, Task } from "@/lib/core/state";
import { bullets, listed } from "@/lib/core/text";
import { briefBlock, type Context, criteriaBlock, instructionsBlock, planBlock, taskBlock } from "./context";
import { answerFormat, block, paragraphs } from "./format";

const MAX_LISTED = 50;

/** What the reviewer and the security reviewer both read. */
export interface Review {
  task: Task;
  attempt: Attempt;
  diff: string;
  /** Tests that an earlier task of this run wrote, and that the change alters or removes. */
  changedRunTests: string[];
  suppressions: Suppression[];
  /** This role's own earlier rejections of the task, and what has changed since the last. */
  earlier: { failures: Failure[]; changesSince: string } | null;
}

export function reviewMaterial(context: Context, review: Review): string {
  const { task, attempt, diff, changedRunTests, suppressions, earlier } = review;
  const leftOut = attempt.candidate?.leftOut ?? [];
  return paragraphs(
    taskBlock(task),
    briefBlock(context),
    criteriaBlock(context, ({ id }) => (task.criteria.includes(id) ? "this task serves it" : undefined)),
    planBlock(context),
    instructionsBlock(context),
    block("executor-summary", attempt.summary, "What its author says. This is a claim; trust only the code:"),
    block("diff", diff, "The change. /workspace holds the repository with it applied:"),
    block(
      "tests-of-this-run",
      bullets(changedRunTests.slice(0, MAX_LISTED)),
      "It alters or removes these tests, which earlier tasks of this run wrote. The engine guards only the tests that the run began with, so see that these still demand as much:",
    ),
    block(
      "suppressions",
      bullets(suppressions.slice(0, MAX_LISTED).map(({ path, line, text }) => `${path}, line ${line}: ${text}`)),
      "It adds these comments, which make a check look away. One that hides a real fault is critical:",
    ),
    block(
      "integration",
      bullets(attempt.crew?.integrationNotes ?? []),
      "A crew of agents built this, and an integrator combined their work. See that none of it was lost:",
    ),
    leftOut.length > 0 &&
      `The author also made ${listed(leftOut.slice(0, 20))}, which are ignored and not part of the change.`,
    earlier &&
      paragraphs(
        "## This is a second review",
        block(
          "earlier-findings",
          bullets(earlier.failures.flatMap(({ findings }) => findings)),
          "The task was sent back with these findings:",
        ),
        block("changes-since", earlier.changesSince || "Nothing.", "What has changed since the last of them:"),
        "Judge two things: whether the findings that sent it back are fixed (`earlier_findings_fixed`), and whether the new lines are sound. A new point about lines that have not changed goes in `notes_on_old_lines` and does not lower the score, unless it is critical.",
      ),
  );
}

export function reviewAnswerFormat(example: ReviewAnswer, { earlier }: Review): string {
  return answerFormat(
    reviewAnswerSchema,
    example,
    `The change passes with a \`score\` of 3 or more and no critical issue. 5: nothing to change. 4: small points. 3: acceptable. 2: must be reworked. 1: does not do the task. If it does not pass, your words go to its author unedited, so each names the file, the fault and what would mend it.${earlier ? "" : " Leave out `earlier_findings_fixed` and `notes_on_old_lines`."}`,
  );
}
