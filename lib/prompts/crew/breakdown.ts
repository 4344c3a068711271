import { type BreakdownAnswer, breakdownAnswerSchema } from "@/lib/contracts/answers/crew";
import { findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Attempt, Task } from "@/lib/core/state";
import {
  briefBlock,
  type Context,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  projectChecksBlock,
  readOnlyLimits,
  taskBlock,
} from "../context";
import { dueCriteriaBlock } from "../executor";
import { answerFormat, block, paragraphs } from "../format";

const EXAMPLE: BreakdownAnswer = {
  design: {
    work: "Write the search form's markup and styles, with its empty and error states, and describe the feature in the README.",
    files: ["public/search.html", "public/search.css", "README.md"],
  },
  implementation: {
    work: "Write search(query) and the route that serves it, and register the route.",
    files: ["src/search.js", "src/routes.js"],
  },
  tests: {
    work: "Test search() and the route from the interfaces: ranking, no match, an empty query, accents.",
    files: ["test/search.test.js"],
  },
  interfaces:
    "src/search.js exports search(query: string): { id: number, title: string }[], best match first; a blank query throws a RangeError. GET /search?q= answers that list as JSON, or 400 with { error }. The form's field is named q.",
};

export function breakdownPrompt(context: Context, task: Task, attempt: Attempt, files: string[]): string {
  return paragraphs(
    "You prepare one task for a crew in a run of Proofline. Three agents will build it at the same time, each in its own copy of the repository, and git will then combine their changes. You divide the work between them, and change nothing yourself.",
    HOW_PROOFLINE_WORKS,
    taskBlock(task),
    block(
      "earlier-attempts",
      findingsOfLadder(task).join("\n\n"),
      "Earlier attempts at this task failed. Give every point to the agent that must mend it:",
    ),
    block("directions", attempt.solo.advice, "The lead's advice for this attempt:"),
    task.work && "/workspace already holds work on this task, which `git status` shows. The agents build on it.",
    briefBlock(context),
    dueCriteriaBlock(context, task),
    projectChecksBlock(context),
    instructionsBlock(context),
    filesBlock(files),
    `## How to divide it
Read the code around the task first. Then write three distinct assignments that together do the whole task and no more.
- \`design\`: what users and callers meet: markup, styles, wording, schemas, documentation. If the task has little of that, keep this small, such as the passage of the README that describes the change. Invent no file that the team would not want.
- \`implementation\`: the logic, and its wiring into what exists. Manifests and lockfiles belong here.
- \`tests\`: tests written from the interfaces, with the project's own runner, and a review of the cases that the others could miss.
Each agent owns the \`files\` that you give it: paths from the repository's root, or whole folders, with no patterns. No file has two owners.
The agents cannot see each other's files while they first write them, so \`interfaces\` is all that holds their work together. Fix in it every path, exported name, signature, data shape, error and label on which two of them depend.`,
    `## Your limits\n${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      breakdownAnswerSchema,
      EXAMPLE,
      "Each `work` goes to its agent unedited, along with the task, the brief and the other two assignments.",
    ),
  );
}
