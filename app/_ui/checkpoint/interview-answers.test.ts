import { expect, test } from "vitest";
import { interviewAnswer, optionsOf } from "./interview-answers";

const questions = [{ blocking: true }, { blocking: false }];
const chosen = (option, ownWords = "") => ({ option, ownWords });

test("a question that does not block may be skipped, and one that blocks may not", () => {
  expect(interviewAnswer(questions, { 0: chosen("SQLite") })).toEqual({
    decision: "answer",
    answers: ["SQLite", null],
  });
  expect(interviewAnswer(questions, { 1: chosen("Anyone") })).toBeNull();
});

test("own words count only while 'Something else' is chosen, and must then be given", () => {
  const answers = { 0: chosen("SQLite", "Redis"), 1: chosen(null, " Admins ") };

  expect(interviewAnswer(questions, answers).answers).toEqual(["SQLite", "Admins"]);
  expect(interviewAnswer(questions, { ...answers, 1: chosen(null, " ") })).toBeNull();
});

test("a recommendation is always among the options, once", () => {
  expect(optionsOf({ options: ["A", "B"], recommendation: "B" })).toEqual(["A", "B"]);
  expect(optionsOf({ options: ["A", "B"], recommendation: "A, later B" })).toEqual(["A", "B", "A, later B"]);
});
