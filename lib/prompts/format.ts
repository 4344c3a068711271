import { z, type ZodType } from "zod";

type Part = string | false | null | undefined;

const TAGS = [
  "answers",
  "assignments",
  "crew-interfaces",
  "integration",
  "signals",
  "brief",
  "changes-since",
  "checkpoints",
  "criteria",
  "diff",
  "directions",
  "earlier-attempts",
  "earlier-chat",
  "earlier-findings",
  "earlier-session",
  "executor-summary",
  "failed-approaches",
  "feedback",
  "file",
  "files",
  "findings",
  "guidance",
  "interface",
  "last-phases",
  "learnings",
  "messages",
  "other-shards",
  "plan",
  "project-checks",
  "environment",
  "refusals",
  "repository",
  "repository-instructions",
  "requirements",
  "sections",
  "role-output",
  "security-concerns",
  "shard",
  "situation",
  "suggested-decision",
  "suppressions",
  "task",
  "tests-of-this-run",
] as const;

const OUR_TAGS = new RegExp(`</(?=(${TAGS.join("|")})>)|<(?=suggested-decision>)`, "g");

export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function lines(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n");
}

/**
 * Material from people, agents or the repository, left out when there is none. It arrives word for word, except that
 * it cannot close its own block and pass for instructions.
 */
export function block(tag: (typeof TAGS)[number], body: Part, introduction?: string): string {
  if (!body || !body.trim()) return "";
  const enclosed = body.trim().replace(OUR_TAGS, (opening) => opening.replace("<", "<\\"));
  return lines(introduction, `<${tag}>`, enclosed, `</${tag}>`);
}

/** Without the characters that could end a block, or that a CLI would read as the mention of a file. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll("@", "\\u0040");
}

export function answerFormat<Answer>(schema: ZodType, example: Answer, fields: string): string {
  const jsonSchema = { ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined };
  return paragraphs(
    "## Your answer",
    "End with one JSON object. If you have a tool for structured output, give it there; otherwise make it your last message, with nothing after it. A program reads it, and reads nothing else that you say.",
    fields,
    `Its schema:\n${JSON.stringify(jsonSchema)}`,
    `An example of the form, from an unrelated project:\n${JSON.stringify(example)}`,
  );
}
