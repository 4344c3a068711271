import fc from "fast-check";
import { expect, test } from "vitest";
import { criteriaAnswerSchema } from "@/lib/contracts/answers/criteria";
import { executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { leadAnswerSchema } from "@/lib/contracts/answers/lead";
import { plannerAnswerSchema } from "@/lib/contracts/answers/planner";
import { reviewAnswerSchema } from "@/lib/contracts/answers/reviewer";
import { storable } from "@/lib/core/text";
import { anyText, damagedJson, fuzzing, runaway } from "@/test/fuzz";
import { criteria, done, MULTIPLIES, plan, review, task } from "@/test/runs/harness/fixture";
import { readAnswer } from "./read-answer";

const SECRET = "made-up-key";

const skip = (why) => ({ action: "skip_task", task_id: "T1", skip_reason: why, reasoning: why, confidence: "low" });
const ROLES = {
  executor: { schema: executorAnswerSchema, answerWith: (text) => done(text).action.json },
  reviewer: { schema: reviewAnswerSchema, answerWith: (text) => review(2, text).action.json },
  planner: { schema: plannerAnswerSchema, answerWith: (text) => plan(task("T1", { description: text })).action.json },
  criteria: {
    schema: criteriaAnswerSchema,
    answerWith: (content) => criteria({ ...MULTIPLIES, file: { path: "a.mjs", content } }).action.json,
  },
  lead: { schema: leadAnswerSchema, answerWith: skip },
};

const answers = fc
  .tuple(fc.constantFrom(...Object.keys(ROLES)), anyText)
  .map(([role, text]) => ({ role, json: ROLES[role].answerWith(`${text} ${SECRET}`) }));

const WRAPPINGS = [
  (json) => json,
  (json) => `Here it is {as asked}:\n\n\`\`\`json\n${json}\n\`\`\`\nThat is "all.`,
  (json) => `I set {"type": "module"} first.\r\n${json}\r\n`,
];
const wrappings = fc.constantFrom(...WRAPPINGS);

test("any role's answer is read whole, however it is laid out and wrapped", () => {
  const property = fc.property(answers, fc.constantFrom(0, 2, "\t"), wrappings, ({ role, json }, indent, wrap) => {
    const { schema } = ROLES[role];
    const read = readAnswer(wrap(JSON.stringify(json, null, indent)), { schema }, []);
    expect(read).toEqual({ answer: schema.parse(storable(json)) });
  });
  fc.assert(property, fuzzing(100));
});

test("a damaged answer fits its schema or is refused with reasons, and neither holds a secret or unstorable text", () => {
  const edits = fc.option(fc.tuple(fc.nat(), fc.nat(3), anyText));
  const damaged = answers.chain(({ role, json }) => damagedJson(json).map((text) => ({ role, text })));

  const property = fc.property(damaged, edits, wrappings, ({ role, text }, edit, wrap) => {
    const { schema } = ROLES[role];
    const [place, removed, added] = edit ?? [0, 0, ""];
    const start = place % (text.length + 1);
    const read = readAnswer(wrap(text.slice(0, start) + added + text.slice(start + removed)), { schema }, [SECRET]);

    if ("answer" in read) expect(schema.safeParse(read.answer).success).toBe(true);
    else expect(read.errors).not.toEqual([]);
    expect(storable(read)).toEqual(read);
    expect(JSON.stringify(read)).not.toContain(SECRET);
  });
  fc.assert(property, fuzzing(300));
});

test("an answer that runs away is refused", () => {
  for (const text of runaway(["{", '{"'], [" ", "\n", "{", '{"', '{"a":', "\\", "\n```"])) {
    expect(readAnswer(text, { schema: executorAnswerSchema }, [SECRET]).errors).toHaveLength(1);
  }
});
