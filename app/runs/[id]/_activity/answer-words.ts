import { z } from "zod";
import { counted } from "@/lib/core/text";

const ANSWER_START = /(?:^|\n)[ \t]*(?:```(?:json)?\s*)?\{\s*(?:"|$)/;

/** The fields of any role's answer that can be said in a sentence. */
const sayableSchema = z
  .object({
    reply: z.string().nullable(),
    summary: z.string().nullable(),
    reasoning: z.string(),
    commit_message: z.string(),
    score: z.number(),
    criteria: z.array(z.unknown()),
    milestones: z.array(z.object({ tasks: z.array(z.unknown()) })),
  })
  .partial();

export function holdsAnswer(text: string): boolean {
  return ANSWER_START.test(text);
}

/** Parts what an agent said from the JSON that it ends with, which is put in words even when it is cut off. */
export function splitAnswer(text: string): { prose: string; answer: string | null } {
  const start = text.search(ANSWER_START);
  if (start < 0) return { prose: text.trim(), answer: null };

  const end = text.lastIndexOf("}") + 1;
  const fields = readFields(text.slice(text.indexOf("{", start), end));
  const afterwards = fields ? text.slice(end).replace(/^\s*```/, "") : "";
  const prose = `${text.slice(0, start).trim()}\n\n${afterwards.trim()}`.trim();
  return { prose, answer: (fields && inWords(fields)) || "Its exact answer is in History." };
}

function readFields(json: string): z.infer<typeof sayableSchema> | undefined {
  try {
    return sayableSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function inWords(fields: z.infer<typeof sayableSchema>): string | undefined {
  if (fields.milestones) {
    const tasks = fields.milestones.flatMap((milestone) => milestone.tasks);
    return `Planned ${counted(tasks.length, "task")} in ${counted(fields.milestones.length, "milestone")}.`;
  }
  if (fields.criteria) return `Proposed ${counted(fields.criteria.length, "criterion", "criteria")}.`;
  const said = fields.reply || fields.summary || fields.reasoning || fields.commit_message;
  return fields.score === undefined ? said : `${fields.score} of 5. ${said ?? ""}`.trim();
}
