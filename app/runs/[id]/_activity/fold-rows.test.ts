import { expect, test } from "vitest";
import { foldRows } from "./fold-rows";
import { mergeEvents } from "./merge-events";
import { searchRows } from "./search-rows";
import { underWay } from "./tool-words";

const fold = (...events) => foldRows(events.map((event, index) => ({ ...event, seq: index + 1, at: `t${index + 1}` })));
const say = (text) => ({ type: "agent.text", text });
const print = (text) => ({ type: "check.output", text });
const call = (callId, name, summary) => ({ type: "agent.tool.started", callId, name, summary });
const end = (callId, output) => ({ type: "agent.tool.ended", callId, ok: true, output });
const texts = (rows) => rows.map((row) => [row.kind, row.text]);

test("a tool call is one row that gains its output, even when calls overlap", () => {
  const rows = fold(call("a", "Read", "a.ts"), call("b", "Read", "b.ts"), end("b", "bee"), end("a", "ay"));

  expect(rows.map((row) => [row.text, row.result.output])).toEqual([
    ["a.ts", "ay"],
    ["b.ts", "bee"],
  ]);
});

test("a page that begins in the middle of a call or a check still reads", () => {
  const rows = fold(end("gone", "x"), print("ok 2\n"), { type: "check.ended", verdict: "pass" });

  expect(texts(rows)).toEqual([["output", "ok 2\n"]]);
});

test("a line of output that was cut between events is whole again", () => {
  expect(fold(print("one\ntw"), print("o"), print("\nthree\n")).map((row) => row.text)).toEqual([
    "one\n",
    "two\nthree\n",
  ]);
});

test("an answer in JSON is put in words, and the prose around it is kept", () => {
  const rows = fold(say('I read it.\n```json\n{"score": 4, '), say('"summary": "Sound."}\n```\nThat is all.'));

  expect(texts(rows)).toEqual([
    ["text", "I read it.\n\nThat is all."],
    ["answer", "4 of 5. Sound."],
  ]);
});

test("an answer that is cut off is not shown raw", () => {
  expect(texts(fold(say('{"milestones": [{"id": "M1"}, {"ta')))).toEqual([
    ["answer", "Its exact answer is in History."],
  ]);
});

test("long talk is spread over rows", () => {
  const rows = fold(...Array.from({ length: 100 }, () => say("word ".repeat(100))));

  expect(rows.length).toBeGreaterThan(10);
});

test("long output is spread over rows of whole lines, each with a key of its own", () => {
  const text = `${"a line\n".repeat(2000)}unfinished`;
  const rows = fold(print(text));

  expect(rows.map((row) => row.text).join("")).toBe(text);
  expect(rows.filter((row) => !row.text.endsWith("\n"))).toEqual([rows.at(-1)]);
  expect(new Set(rows.map((row) => row.key)).size).toBe(14);
});

test("what is under way is the last call, until it ends", () => {
  const started = call("a", "run_shell_command", "npm test");

  expect(underWay(fold(started))).toMatchObject({ text: "Running npm test", since: "t1" });
  expect(underWay(fold(started, end("a", "")))).toBeNull();
});

test("a search looks inside a tool's output, and keeps only the matching lines of a check's", () => {
  const rows = fold(say("Hello"), call("a", "Bash", "ls"), end("a", "Cache.ts"), print("ok store\nnot ok cache\n"));

  expect(texts(searchRows(rows, " CACHE"))).toEqual([
    ["tool", "ls"],
    ["output", "not ok cache"],
  ]);
});

test("a page that overlaps the live events repeats none of them", () => {
  const merged = mergeEvents([{ seq: 9 }, { seq: 12 }], [{ seq: 3 }, { seq: 9 }]);

  expect(merged.map((event) => event.seq)).toEqual([3, 9, 12]);
});
