import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { aSession } from "@/test/sessions";
import { runChecks } from "./run-checks";

const criterion = (command, target = null) => ({ id: "C1", kind: target ? "metric" : "success", command, target });

async function check({ files, onEvent, ...request }) {
  const { session, commit, abort } = await aSession(files);
  const events = [];
  const emit = async (event) => {
    await nextTurn();
    events.push(event);
    onEvent?.(event, abort);
  };
  const defaults = { projectChecks: [], criteria: [], overlays: [], timeoutSeconds: 100 };
  const results = await runChecks({ runner: session, commit, emit, ...defaults, ...request });
  return { results, commit, events, streamed: events.map((event) => event.text ?? "").join("") };
}

test("project checks run in kind order, past a failure, and then the criteria", async () => {
  const { results, commit, events } = await check({
    projectChecks: [
      { kind: "test", command: "echo out; echo err > /dev/stderr; echo out" },
      { kind: "lint", command: "false | tail" },
    ],
    criteria: [criterion("echo 42 ms", { op: "<=", value: 50, unit: "ms" })],
  });

  expect(results).toMatchObject([
    { kind: "lint", verdict: "fail", exitCode: 1, commit },
    { kind: "test", verdict: "pass", output: "out\nerr\nout\n" },
    { kind: "criterion", criterionId: "C1", verdict: "pass", value: 42 },
  ]);
  expect(events.slice(-3).map((event) => event.type)).toEqual(["check.started", "check.output", "check.ended"]);
});

test("nothing runs after a failed install", async () => {
  const { results } = await check({
    projectChecks: [
      { kind: "test", command: "true" },
      { kind: "install", command: "exit 7" },
    ],
    criteria: [criterion("true")],
  });

  expect(results).toMatchObject([{ kind: "install", exitCode: 7, verdict: "fail" }]);
});

test("a check has CI set, no terminal and no input, and ends although a child holds its output", async () => {
  const { results } = await check({ criteria: [criterion("sleep 600 & cat; test ! -t 1 && echo $CI")] });

  expect(results).toMatchObject([{ verdict: "pass", output: "true\n" }]);
});

test("each check sees the commit's files and what was installed, and only criteria see the overlays", async () => {
  const { results } = await check({
    files: { "src/a": "committed ", "test/b": "base " },
    overlays: [{ path: "test/b", content: "overlay " }],
    projectChecks: [
      { kind: "install", command: "printf installed > module; printf 'tampered! ' > src/a; rm test/b; chmod a-w src" },
      { kind: "test", command: "cat src/a test/b module" },
    ],
    criteria: [criterion("cat test/b; rm -r test; ln -s /tmp test"), criterion("cat test/b; ls /tmp")],
  });

  expect(results.map((result) => result.output)).toEqual(["", "committed base installed", "overlay ", "overlay "]);
});

test("50,000 lines all arrive in order and whole, while the evidence keeps both ends", async () => {
  const { results, streamed } = await check({ criteria: [criterion("seq -f '%g 検査🙂' 50000")] });

  expect(streamed).toBe(Array.from({ length: 50_000 }, (_, index) => `${index + 1} 検査🙂\n`).join(""));
  expect(results[0].output).toMatch(/^1 検査.*50000 検査🙂\n?$/su);
  expect(results[0].output.length).toBeLessThan(70_000);
});

test("endless output is capped, says so, and still gives its last line", async () => {
  const command = "seq 3000000; echo 7";
  const { results, streamed } = await check({ criteria: [criterion(command, { op: "<=", value: 7, unit: "" })] });

  expect(streamed.length).toBeLessThan(8_200_000);
  expect(streamed).toContain("[The output passed");
  expect(results).toMatchObject([{ verdict: "pass", value: 7, output: expect.stringContaining("[The output passed") }]);
});

test("a check that reaches its time limit is inconclusive", async () => {
  const { results } = await check({ criteria: [criterion("sleep 600")], timeoutSeconds: 1 });

  expect(results).toMatchObject([
    { exitCode: null, verdict: "inconclusive", output: expect.stringContaining("time limit") },
  ]);
});

test("an abort gives no verdict", async () => {
  const checking = check({
    criteria: [criterion("echo begun; sleep 600")],
    onEvent: (event, abort) => event.type === "check.output" && abort(),
  });

  await expect(checking).rejects.toMatchObject({ name: "AbortError" });
});
