import { type RoleAnswer, roleAnswerSchema } from "@/lib/contracts/answers/role";
import type { Pipeline, Role } from "@/lib/contracts/pipelines";
import { findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Attempt, Task } from "@/lib/core/state";
import { bullets, listed } from "@/lib/core/text";
import { boardOf, cardsOf, describeShard } from "@/lib/core/workflows/pipeline/board";
import type { Card } from "@/lib/core/workflows/pipeline/state";
import {
  briefBlock,
  type Context,
  criteriaBlock,
  filesBlock,
  guidanceBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  projectChecksBlock,
  readOnlyLimits,
  taskBlock,
} from "./context";
import { executorLimits, HONEST_WORK } from "./executor";
import { answerFormat, block, lines, paragraphs } from "./format";

export interface Passage {
  /** An instance, or a file. */
  name: string;
  text: string;
}

/** What an instance is given beside the task. Each part is bounded already. */
export interface RoleMaterial {
  files: string[];
  /** The text of files that the task or the shard names. */
  excerpts: Passage[];
  outputs: Passage[];
  heldDiffs: Passage[];
  /** The diff of its own last try, if that was refused. */
  refusedDiff: string | null;
}

export interface Casting {
  task: Task;
  attempt: Attempt;
  role: Role;
  card: Card;
}

const EXAMPLE: RoleAnswer = {
  status: "done",
  summary: "Added slug() and ran its four tests, which pass.",
  output: "## Changes\n`slug(title)` in src/slug.js returns lower-case words joined by `-`. Accents are kept.",
  critical_issues: [],
};

const OVERLAPS: Record<Role["overlaps"], string> = {
  forbid: "If you change a file that another of them changes, your whole diff may be refused.",
  warn: "Keep out of the files that they will change: a conflict means doing your work again.",
  allow: "You may change the same files, but changing the same lines means doing your work again.",
};

export function rolePrompt(context: Context, casting: Casting, material: RoleMaterial): string {
  const { task, attempt, role, card } = casting;
  const pipeline = context.state.run.pipeline.definition;
  return paragraphs(
    `You are "${card.name}" in a pipeline of Proofline: several agents, each with one role, turn one task into one change to the repository at /workspace. ${placeIn(pipeline, role)}`,
    HOW_PROOFLINE_WORKS,
    `## Your role\n${role.prompt}`,
    taskBlock(task),
    shardNote(casting),
    block(
      "earlier-attempts",
      findingsOfLadder(task).join("\n\n"),
      "Earlier attempts at this task failed. Within your role, see that every point is mended:",
    ),
    block("directions", attempt.solo.advice, "The lead's advice for this attempt:"),
    passages("role-output", material.outputs, "What the roles before you wrote. It is their claim, not evidence:"),
    passages(
      "diff",
      material.heldDiffs,
      "Earlier roles made these changes. They are NOT in your workspace: all diffs are merged in order when the pipeline ends, yours among them. Do not make them again, and keep clear of their lines where you can:",
    ),
    setbackNote(card, material),
    briefBlock(context),
    criteriaBlock(context, ({ id }) => (task.criteria.includes(id) ? "this task serves it" : "not for this task")),
    projectChecksBlock(context),
    instructionsBlock(context),
    filesBlock(material.files),
    passages("file", material.excerpts, "Files that the task names, as they are in your workspace:"),
    howToWork(context, casting),
    answerFormat(roleAnswerSchema, EXAMPLE, answerFields(role)),
  );
}

/** For a conversation that already holds the whole prompt. */
export function roleContinuation({ task }: Casting): string {
  return paragraphs(
    "Your session was interrupted. The workspace is as you left it; running processes, /tmp and whatever git ignores may be gone.",
    guidanceBlock(task),
    "Finish your role, following any guidance, and end with the JSON object that was asked for.",
  );
}

function placeIn({ roles }: Pipeline, { id }: Role): string {
  const next = roles.filter(({ depends_on }) => depends_on.includes(id)).map((role) => role.id);
  const all = `The roles are ${listed(roles.map((role) => role.id))}.`;
  return next.length > 0 ? `${all} Your output goes to ${listed(next)}.` : all;
}

function passages(tag: "role-output" | "diff" | "file", items: Passage[], introduction: string): string {
  if (items.length === 0) return "";
  return lines(introduction, ...items.map(({ name, text }) => block(tag, `[${name}]\n${text}`)));
}

function shardNote({ task, attempt, role, card }: Casting): string {
  const others = cardsOf(boardOf(attempt), role.id).filter(({ name }) => name !== card.name);
  const sections = card.sections.map(({ start, end }) => task.description.slice(start, end)).join("");
  const pathRule = role.enforce_paths
    ? "Your whole diff is refused if it adds, changes, deletes or moves any file outside them, even a test, and at either end of a move:"
    : "Go outside them only where your share cannot work otherwise:";

  return paragraphs(
    block("shard", sections, "Your shard. Of the task's sections, do these and no others:"),
    block("shard", bullets(card.paths), `Your shard. Do the part of the task that lies in these paths. ${pathRule}`),
    block(
      "other-shards",
      bullets(others.map((other) => `${other.name}: ${describeShard(other)}`)),
      `Others have your role too, each in a copy of the workspace that you cannot see.${role.changes_files ? ` ${OVERLAPS[role.overlaps]} A check that needs their work may still fail for you: that is no critical issue, and no reason to leave a stand-in for it.` : ""}`,
    ),
  );
}

function setbackNote({ tries }: Card, { refusedDiff }: RoleMaterial): string {
  const setback = tries.at(-2)?.setback;
  if (!setback) return "";
  const start = setback.keepsFiles ? "You go on from its files." : "You start afresh from the workspace as it is now.";
  return paragraphs(
    block("findings", setback.why, `Your last try was not taken. ${start} The reason:`),
    block("diff", refusedDiff, "That try's diff, none of which is in the workspace:"),
  );
}

function howToWork(context: Context, { role }: Casting): string {
  const common = `## How to work
- Do your role and no more, within ${role.timeout_minutes} minutes. What has been applied for this task so far is in the workspace as uncommitted changes: \`git status\` shows them.`;
  if (!role.changes_files) return lines(common, `- ${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`);
  return paragraphs(
    lines(
      common,
      HONEST_WORK,
      "- Follow the conventions of the code around you. What you leave changed in /workspace is your diff; there is no need to commit. Ignored files, dependency folders and build output are left out. Remove your scratch files.",
    ),
    executorLimits(context),
  );
}

function answerFields({ required_sections: sections }: Role): string {
  return lines(
    "`output` is your role's result in Markdown, and all that later roles learn from you, so it must stand alone.",
    sections.length > 0 && `It must have these headings: ${listed(sections.map((title) => `"## ${title}"`))}.`,
    "`summary` is a sentence or two for people. `critical_issues` lists what is wrong with the work so far and must be mended before it merges; leave it empty if there is nothing.",
    "Answer `blocked` only when no role's effort can help, since it stops the whole pipeline, and say exactly what is needed: `blocker` is `environment` for a missing tool, service or host, `wrong_check` for a check that no correct code could pass, and `question` for a decision that is not yours to make.",
  );
}
