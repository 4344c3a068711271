import { expect, test } from "vitest";
import { answer, read, say, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, VENDORS } from "@/test/agent-bench";

const APPROVAL = { type: "answered", answer: DONE };
const REJECTION = { status: "blocked", summary: "The tests fail." };
const JUDGE = { approves: ({ status }) => status === "done", sessionOptions: { writable: false } };
const FAILING = shell("echo broken; exit 3");

test.each(VENDORS)(
  "an approval from %s after commands that all failed is set aside, and asked for afresh",
  async (vendor) => {
    const bench = await anAgentBench(vendor, [
      [FAILING, answer({ ...DONE, summary: "Unseen." })],
      [FAILING, shell("cat README.md"), answer(DONE)],
    ]);

    const reply = await bench.ask(JUDGE);

    expect(reply.ending).toEqual(APPROVAL);
    expect(reply.repairs).toEqual([expect.stringContaining("Every tool call failed")]);
    expect(bench.launches()[1].prompt).not.toContain("Unseen.");
  },
);

test.each([
  ["approves", answer(DONE)],
  ["exits with no answer", say("")],
])("when Gemini CLI denies a judge's read tool and it %s, the repair lets it read", async (_how, ending) => {
  const files = { ".geminiignore": "src\n", "src/add.js": "// what-was-hidden\n" };
  const look = read("src/add.js");
  const bench = await anAgentBench(
    "google",
    [
      [look, ending],
      [look, answer(DONE)],
    ],
    files,
  );

  const reply = await bench.ask(JUDGE);

  expect([reply.ending, reply.repairs.length]).toEqual([APPROVAL, 1]);
  expect(bench.launches().map(({ transcript }) => transcript.includes("what-was-hidden"))).toEqual([false, true]);
});

test("a judge whose commands fail after every repair gives no verdict", async () => {
  const bench = await anAgentBench("openai", [[FAILING, answer(DONE)]]);

  const reply = await bench.ask(JUDGE);

  expect(reply.ending).toEqual({ type: "unreadable", detail: expect.stringContaining("Every tool call failed") });
});

test.each([
  ["an approval with no tool call", [answer(DONE)], DONE],
  ["a rejection after a failing command", [FAILING, answer(REJECTION)], REJECTION],
])("%s stands", async (_what, steps, verdict) => {
  const bench = await anAgentBench("openai", [steps]);

  const reply = await bench.ask(JUDGE);

  expect([reply.ending.answer, reply.repairs]).toEqual([verdict, []]);
});
