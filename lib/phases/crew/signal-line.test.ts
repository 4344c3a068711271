import { expect, onTestFinished, test } from "vitest";
import { aSession, shell } from "@/test/sessions";
import { openSignalLine } from "./signal-line";

async function aLine() {
  const { session } = await aSession();
  const taken = [];
  const line = await openSignalLine(session.newSocketPath(), async (...signal) => void taken.push(signal));
  onTestFinished(line.close);
  return { taken, run: (script) => shell(session, script, line.launch) };
}

test("a signal's words arrive as they were given, quoted or not", async () => {
  const { taken, run } = await aLine();
  const { exitCode } = await run(`proofline-signal progress 'two\nlines %s'; proofline-signal complete all of it`);
  expect([exitCode, taken]).toEqual([
    0,
    [
      ["progress", "two\nlines %s"],
      ["complete", "all of it"],
    ],
  ]);
});

test.each([
  ["", "Usage: proofline-signal progress|step_done|blocker|request_review|complete"],
  ["blocker", "Say what blocks you."],
  [`progress ${"x".repeat(1001)}`, "at most 1000 characters"],
  [`progress "$(seq 10000)"`, "at most 1000 characters"],
])("a signal that cannot be taken fails, and says why (%#)", async (words, why) => {
  const { taken, run } = await aLine();
  expect(await run(`proofline-signal ${words}`)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(why) });
  expect(taken).toEqual([]);
});

test("past 200 signals an agent can still say that it is complete", async () => {
  const { taken, run } = await aLine();
  const { stdout } = await run(
    "for _ in {1..201}; do proofline-signal progress || true; done; proofline-signal complete",
  );
  expect(stdout).toContain("A session may send 200 signals");
  expect([taken.length, taken.at(-1)]).toEqual([201, ["complete", ""]]);
});
