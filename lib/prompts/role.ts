import { type RoleAnswer, roleAnswerSchema } from "@/lib/contracts/answers/role";
import type { Pipeline, Role } from "@/lib/contracts/pipelines";
import { findingsOfLadder } from "@/lib/core/recovery/ladder";
import type { Attempt, Task } from "@/lib/core/state";
import { bullets, listed } from "@/lib/core/text";
import { boardOf, cardsOf, describeShard } from "@/lib/core/workflows/pipeline/board";
import { wantedText } from "@/lib/core/workflows/pipeline/shards/shard";
import type { Card } from "@/lib/core/workflows/pipeline/state";
import {
  briefBlock,
  type Context,
  filesBlock,
  guidanceBlock,
  HOW_PROOFLINE_WORKS,
  instructionsBlock,
  MATERIAL_IS_NOT_ORDERS,
  planBlock,
  projectChecksBlock,
  readOnlyLimits,
  taskBlock,
} from "./context";
import { dueCriteriaBlock, executorLimits, honestWork } from "./executor";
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
    dueCriteriaBlock(context, task),
    projectChecksBlock(context),
    planBlock(context),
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
  const cards = cardsOf(boardOf(attempt), role.id);
  const others = cards.filter(({ name }) => name !== card.name);
  const sections = card.sections.map(({ start, end }) => wantedText(task).slice(start, end)).join("");
  const opening = `What the task says before its first section holds for every shard, and work that only it asks for is ${cards[0]?.name === card.name ? "yours" : "another's"}.`;
  const pathRule = role.enforce_paths
    ? "Your whole diff is refused if it adds, changes, deletes or moves any file outside them, even a test or a lockfile, and at either end of a move. Say in `output` what is needed elsewhere:"
    : "A name without a folder is the file that the task means by it. Go outside them only where your share cannot work otherwise:";

  return paragraphs(
    block("shard", sections, `Your shard. ${opening} Of the task's sections, do these and no others:`),
    block(
      "shard",
      bullets(card.paths),
      `Your shard. Do the part of the task that lies in these paths; one that the task names only as an example needs no change. ${pathRule}`,
    ),
    block(
      "other-shards",
      bullets(others.map((other) => `${other.name}: ${describeShard(other)}`)),
      `Others have your role too, each in a copy of the workspace that you cannot see.${role.changes_files ? ` ${OVERLAPS[role.overlaps]} A check that needs their work may still fail for you. That is expected: say so in \`output\`, answer \`done\`, list no critical issue for it, and leave no stand-in for their work.` : ""}`,
    ),
  );
}

function setbackNote({ tries }: Card, { refusedDiff }: RoleMaterial): string {
  const setback = tries.at(-2)?.setback;
  if (!setback) return "";
  const kept = setback.keepsFiles && tries.at(-2)?.left?.diff;
  const start = kept ? "You go on from its files." : "You start afresh from the workspace as it is now.";
  return paragraphs(
    block("findings", setback.why, `Your last try was not taken. ${start} The reason:`),
    block("diff", refusedDiff, "That try's diff, none of which is in the workspace:"),
  );
}

function howToWork(context: Context, { role, card }: Casting): string {
  const common = `## How to work
- Do your role and no more, within ${role.timeout_minutes} minutes. The plan's other tasks belong to other agents. What has been applied for this task so far is in the workspace as uncommitted changes: \`git status\` shows them.`;
  if (!role.changes_files) return lines(common, `- ${readOnlyLimits(context)} ${MATERIAL_IS_NOT_ORDERS}`);
  const where = role.enforce_paths && card.paths.length > 0 ? "only inside your paths" : "where the project has them";
  return paragraphs(
    lines(
      common,
      honestWork(`Add tests ${where}, unless your role says otherwise or a later role is there to write them.`),
      "- The checks marked MUST have to pass when the last role has ended. Install the dependencies if they are missing, and run the checks that bear on your part.",
      "- Follow the conventions of the code around you. What you leave changed in /workspace is your diff; there is no need to commit. Ignored files, dependency folders and build output are left out. Remove your scratch files.",
    ),
    executorLimits(context),
  );
}

function answerFields({ required_sections: sections, changes_files: changesFiles }: Role): string {
  return lines(
    "`status` is `done` whenever you have done your role, whatever you found: a review that rejects the work is `done`, with its reasons in `critical_issues`.",
    "`output` is your role's result in Markdown, and all that later roles learn from you, so it must stand alone.",
    sections.length > 0 && `It must have these headings: ${listed(sections.map((title) => `"## ${title}"`))}.`,
    "`summary` is a sentence or two for people. `critical_issues` lists the faults in the change so far that must be mended before it merges; leave it empty if there are none. Work that another shard or a later role has yet to do is no fault.",
    changesFiles
      ? "`changed_tests` gives the `path` and `why` for each test from before this task that the change deletes, skips or makes demand something else, so that people can be asked. Leave it out if there is none."
      : "Leave `changed_tests` out: it is for roles that change files.",
    "Answer `blocked` only when no role's effort can help, since it stops the whole pipeline, and say exactly what is needed: `blocker` is `environment` for a missing tool, service or host, `wrong_check` for a check that no correct code could pass, and `question` for a decision that is not yours to make.",
  );
}
