import { type PlannerAnswer, plannerAnswerSchema } from "@/lib/contracts/answers/planner";
import type { PlanRequest } from "@/lib/core/phase";
import { currentPlan } from "@/lib/core/planning/versions";
import type { Learning } from "@/lib/core/step";
import { bullets } from "@/lib/core/text";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  filesBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  learningsBlock,
  MATERIAL_IS_NOT_ORDERS,
  projectChecksBlock,
  readOnlyLimits,
} from "./context";
import { answerFormat, block, lines, paragraphs } from "./format";
import { shardingNote } from "./sharding";

const EXAMPLE: PlannerAnswer = {
  milestones: [
    {
      id: "M1",
      title: "Slugs",
      tasks: [
        {
          id: "T1",
          title: "Turn titles into slugs",
          description:
            "Export slug(title) from src/slug.js, following src/trim.js. Collapse runs of spaces. Test it in test/slug.test.js.",
          complexity: "simple",
          depends_on: [],
          expected_files: ["src/slug.js", "test/slug.test.js"],
          criteria: ["C1"],
        },
      ],
    },
  ],
};

const PURPOSES: Record<PlanRequest["purpose"], string> = {
  first: "Make the first plan.",
  replan:
    "The plan needs to change. Where something failed, find the root cause first, and take a different route: the same task in other words will fail the same way.",
  refresh:
    "A milestone has just been finished. Read the code as it now is, and bring the next milestone's tasks up to date with it. If they still fit, return the plan unchanged.",
};

function planSoFar({ state }: Context): string {
  const statusOf = (id: string) => state.tasks.find((task) => task.id === id)?.status;
  const milestones = currentPlan(state).map(({ id, title, tasks }) =>
    lines(
      `${id}: ${title}`,
      ...tasks.map(
        (task) => `[${statusOf(task.id) === "active" ? "pending" : statusOf(task.id)}] ${JSON.stringify(task)}`,
      ),
    ),
  );
  return block(
    "plan",
    milestones.join("\n"),
    "The plan so far. /workspace holds what has merged; nothing of a failed attempt is in it:",
  );
}

export function plannerPrompt(
  context: Context,
  request: PlanRequest,
  { files, learnings }: { files: string[]; learnings: Learning[] },
): string {
  const hasPlan = context.state.tasks.length > 0;
  return paragraphs(
    "You are the planner in a run of Proofline. You turn a brief and its criteria into tasks for other agents. You write no code.",
    HOW_PROOFLINE_WORKS,
    briefBlock(context),
    criteriaBlock(context),
    filesBlock(files),
    projectChecksBlock(context),
    instructionsBlock(context),
    learningsBlock(learnings),
    planSoFar(context),
    `## What is wanted now\n${PURPOSES[request.purpose]}`,
    request.purpose === "first" &&
      context.state.run.triage?.complexity === "simple" &&
      "The brief was triaged as simple: one milestone and few tasks should do.",
    block("directions", lines(request.purpose === "replan" && `Why: ${request.reason}`, bullets(request.directions))),
    block("failed-approaches", bullets(request.failedApproaches), "These have failed. Do not plan them again:"),
    block("findings", request.findings.join("\n\n"), "What the reviews and checks found, word for word:"),
    request.comments.length > 0 &&
      "The directions hold numbered review comments. In each task that deals with one, list its number in `addresses`.",
    `## How to plan
- Read the code first, and fit the plan to it. Plan what the brief and criteria need, and nothing more.
- Use as few tasks as the work allows: each costs a build, a review and a run of the checks. A small brief is one milestone with one to three tasks. Add milestones only for stages that the team would want to see one by one.
- A task is one commit that an agent can finish in about 30 turns, its tests included, and that leaves the project's checks passing. The agent sees the brief, the criteria with their check files, and its own task, so the description says what to build, where, and which code to follow.
- \`criteria\` names those that a task works towards. A criterion's check must pass when the last task that names it merges, and at every merge after. Each criterion that does not pass yet needs a task, those without a command too; one that passes needs none.
- \`complexity\` is \`simple\` for one file, an existing pattern, styling, docs or configuration; \`complex\` for several files that must change in step in a way that is not routine, a new pattern, security, a data migration, a third-party API, intricate state or a hot path. In an empty repository the first task is the scaffolding (manifest, layout, a working test command), and is complex.
- \`depends_on\` names the tasks that must have merged first, in this milestone or an earlier one. \`expected_files\` lists the paths that it will add or change. Simple tasks with no dependency and no file in common run side by side, so be exact in both.
- \`changes_tests\` lists existing test files whose assertions must change because the brief changes that behaviour. Adding tests needs no entry.`,
    shardingNote(context.state.run),
    hasPlan &&
      `## Changing a plan
- Answer with the whole plan, not only what changes. An unfinished task that you leave out is dropped.
- Tasks that are done or skipped stay so. Leave them out, or repeat them exactly. Never renumber, and never give their ids to other work; to change what they built, add a task.
- Keep an unfinished task's id and title if it is still the same work. Give new work a new id.`,
    `## Your limits
${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`,
    answerFormat(
      plannerAnswerSchema,
      EXAMPLE,
      "Leave `addresses` out unless you were given review comments. Leave `criteria_changes` out unless people have asked for something that the criteria do not cover, or have agreed that a check is wrong. It adds criteria and check files, or replaces them by id and path, in the form of the present ones; it cannot remove any, and people must approve it. Never use it to make a hard criterion easier. Its `retires` is only for a failed criterion of an earlier part, such as P1/C2, that cannot hold together with what this run was asked for: name it there with the reason, and plan no repair for it.",
    ),
  );
}
