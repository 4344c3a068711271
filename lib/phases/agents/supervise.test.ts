import { expect, test } from "vitest";
import { answer, lasting, quote, shell, stalled } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE } from "@/test/agent-bench";
import { Freezer } from "./freezer";

// These are faults that no real CLI can be made to show, so a script stands in for Codex.
const print = (record) => `echo ${quote(JSON.stringify(record))}`;
const ANSWER = print({ type: "item.completed", item: { type: "agent_message", text: JSON.stringify(DONE) } });
const RESULT = `${ANSWER}; ${print({ type: "turn.completed" })}`;
const OPEN_CALL = print({ type: "item.started", item: { type: "command_execution", id: "1", command: "make" } });

async function endingOf(standIn, overrides = {}) {
  const bench = await anAgentBench("openai", [[answer(DONE)]]);
  return (await bench.ask({ standIn, ...overrides })).ending;
}

test("a result stands when the CLI then sleeps for ever, with a child that holds its output", async () => {
  expect(await endingOf(`${RESULT}; setsid sleep 600 & sleep 600`)).toEqual({ type: "answered", answer: DONE });
});

test("exit 0 without a final event is our failure, whatever the model said", async () => {
  expect(await endingOf(ANSWER)).toEqual({ type: "ours", detail: expect.stringContaining("without a final event") });
});

test("a crash is our failure, told with what the CLI printed and without the token", async () => {
  expect(await endingOf('echo "panicked with $PROOFLINE_TOKEN" >&2; exit 101')).toEqual({
    type: "ours",
    detail: expect.stringMatching(/^Codex exited with code 101\..*panicked with \[redacted\]$/s),
  });
});

test("a silent CLI is ended", async () => {
  const ending = await endingOf("sleep 600", { silenceMs: 200 });

  expect(ending).toEqual({ type: "limit", detail: expect.stringContaining("silent") });
});

test("a CLI that prints without end is ended", async () => {
  expect(await endingOf("cat /dev/zero")).toEqual({ type: "limit", detail: expect.stringContaining("printed more") });
});

test("the wall time ends a call that never does", async () => {
  const ending = await endingOf(`${OPEN_CALL}; sleep 600`, { wallTimeMs: 500 });

  expect(ending).toEqual({ type: "limit", detail: expect.stringContaining("time limit") });
});

test("an event that cannot be recorded ends the CLI, as our failure", async () => {
  const onEvent = ({ type }) => {
    if (type === "agent.tool.started") throw new Error("The log is gone.");
  };

  expect(await endingOf(`${OPEN_CALL}; sleep 600`, { onEvent })).toEqual({
    type: "ours",
    detail: "Codex could not be run: The log is gone.",
  });
});

test("a quiet command and a model that thinks are not silence, however short the limit", async () => {
  const bench = await anAgentBench("anthropic", [[shell("sleep 6"), lasting(6000, answer(DONE))]]);
  // The limit is for an agent at work: a CLI may take longer than that to start on a busy machine.
  const freezer = new Freezer();
  const realNow = freezer.now.bind(freezer);
  let startedAt;
  const began = realNow();
  freezer.now = () => began + (startedAt ? realNow() - startedAt : 0);
  const onEvent = ({ type }) => type === "agent.tool.started" && (startedAt = realNow());

  expect((await bench.ask({ silenceMs: 2000, freezer, onEvent })).ending).toEqual({ type: "answered", answer: DONE });
});

test("the wall time ends a model request that never does, and that is no outage", async () => {
  const bench = await anAgentBench("openai", [[stalled(answer(DONE))]]);

  const reply = await bench.ask({ wallTimeMs: 3000 });

  expect(reply.ending).toEqual({ type: "limit", detail: expect.stringContaining("time limit") });
});
