import { expect, test } from "vitest";
import { executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { leadAnswerSchema } from "@/lib/contracts/answers/lead";
import { readAnswer } from "./read-answer";

const rules = { schema: executorAnswerSchema };

test("a null field counts as absent, and so leaves a union's other variants out", () => {
  const answer = { action: "skip_task", task_id: "T1", skip_reason: "Done.", reasoning: "", confidence: "low" };
  const text = JSON.stringify({ ...answer, reply: null, question: null });

  expect(readAnswer(text, { schema: leadAnswerSchema }, [])).toEqual({ answer });
});

test("each error names the field that it is about", () => {
  const text = JSON.stringify({ status: "finished", summary: "", changed_tests: [{ path: "a.test.js" }] });

  expect(readAnswer(text, rules, []).errors).toEqual([
    expect.stringMatching(/^status: .*"done"\|"blocked"/),
    expect.stringMatching(/^changed_tests\[0\]\.why: .*expected string/),
  ]);
});

test("an answer that fits the schema can still be refused by its own rules", () => {
  const validate = ({ blocker }) => (blocker ? [] : ["Name the blocker."]);

  expect(readAnswer('{"status": "blocked", "summary": ""}', { ...rules, validate }, [])).toEqual({
    errors: ["Name the blocker."],
  });
});

test("JSON's escapes carry neither a secret nor text that cannot be stored", () => {
  const text = String.raw`{"status": "done", "summary": "\u006dade-up-key \u0000 \ud83d"}`;

  expect(readAnswer(text, rules, ["made-up-key"]).answer.summary).toBe("[redacted] \uFFFD \uFFFD");
});

test("an answer nested without end is refused like any other", () => {
  const text = `{"status": "done", "summary": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`;

  expect(readAnswer(text, rules, []).errors).toEqual([expect.stringMatching(/^summary: /)]);
});
