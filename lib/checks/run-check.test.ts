import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { aSession } from "@/test/sessions";
import { runCheck } from "./run-check";

async function check(command, { target = null, timeoutSeconds = 100, onEvent } = {}) {
  const { session, commit, abort } = await aSession();
  const events = [];
  const emit = async (event) => {
    await nextTurn();
    events.push(event);
    onEvent?.(event, abort);
  };
  const criterion = { kind: "criterion", criterionId: "C1", command, directory: "", target };
  const result = await runCheck(session, criterion, { commit, emit, timeoutSeconds });
  return { result, commit, events, streamed: events.map((event) => event.text ?? "").join("") };
}

test("both streams keep their order, a pipe fails with any of its parts, and the events frame the output", async () => {
  const { result, commit, events } = await check("echo out; echo err > /dev/stderr; echo out; false | tail");

  expect(result).toMatchObject({ verdict: "fail", exitCode: 1, commit, output: "out\nerr\nout\n" });
  expect([...new Set(events.map(({ type }) => type))]).toEqual(["check.started", "check.output", "check.ended"]);
});

test("a check has CI set, no terminal and no input, and ends although a child holds its output", async () => {
  const { result } = await check("sleep 600 & cat; test ! -t 1 && echo $CI");

  expect(result).toMatchObject({ verdict: "pass", output: "true\n" });
});

test("50,000 lines all arrive in order and whole, while the evidence keeps both ends", async () => {
  const { result, streamed } = await check("seq -f '%g 検査🙂' 50000");

  expect(streamed).toBe(Array.from({ length: 50_000 }, (_, index) => `${index + 1} 検査🙂\n`).join(""));
  expect(result.output).toMatch(/^1 検査.*50000 検査🙂\n?$/su);
  expect(result.output.length).toBeLessThan(70_000);
});

test("endless output is capped, says so, and still gives its last line", async () => {
  const command = "seq 3000000; echo 7";
  const { result, streamed } = await check(command, { target: { op: "<=", value: 7, unit: "" } });

  expect(streamed.length).toBeLessThan(8_200_000);
  expect(streamed).toContain("[The output passed");
  expect(result).toMatchObject({ verdict: "pass", value: 7, output: expect.stringContaining("[The output passed") });
});

test("a check that reaches its time limit is inconclusive", async () => {
  const { result } = await check("sleep 600", { timeoutSeconds: 1 });

  expect(result).toMatchObject({
    exitCode: null,
    verdict: "inconclusive",
    output: expect.stringContaining("time limit"),
  });
});

test("an abort gives no verdict", async () => {
  const checking = check("echo begun; sleep 600", {
    onEvent: (event, abort) => event.type === "check.output" && abort(),
  });

  await expect(checking).rejects.toMatchObject({ name: "AbortError" });
});
