import { describe, expect, test } from "vitest";
import { answer, refuse, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, VENDORS } from "@/test/agent-bench";

const TOO_LONG = {
  anthropic: { message: "prompt is too long: 250000 tokens > 200000 maximum" },
  openai: { code: "context_length_exceeded", message: "Your input exceeds the context window of this model." },
  google: { message: "The input token count (2000000) exceeds the maximum number of tokens allowed (1048576)." },
};

describe.each(VENDORS)("trouble with %s", (vendor) => {
  test("a rate limit is the provider's, with its time, and is not asked again", async () => {
    const bench = await anAgentBench(vendor, [[refuse(429, { "retry-after": "86400" })]]);

    const reply = await bench.ask();

    expect(reply.ending).toMatchObject({ type: "provider", vendor, cause: "rate_limit", retryAt: expect.any(Number) });
    expect(bench.launches()).toMatchObject([{ turns: 1 }]);
    expect(reply.said).toBe("");
  });

  test("a context that fills up is repaired with a new conversation, the same files and a summary", async () => {
    const first = [shell("touch begun.txt"), refuse(400, {}, TOO_LONG[vendor])];
    const bench = await anAgentBench(vendor, [first, [answer(DONE)]]);

    const reply = await bench.ask();

    expect(reply.ending).toEqual({ type: "answered", answer: DONE });
    expect(reply.repairs).toEqual([expect.stringContaining("filled the model's context")]);
    expect(reply.prompts[1].prompt).toMatch(/^Add multiply.*<earlier-session>.*touch begun.txt/s);
    expect(await reply.changedFiles()).toEqual(["begun.txt"]);
  });

  test("a prompt that fills the context by itself is the work's own", async () => {
    const bench = await anAgentBench(vendor, [[refuse(400, {}, TOO_LONG[vendor])]]);

    expect((await bench.ask()).ending).toMatchObject({ type: "gave_up" });
  });
});

test.each([
  ["bad_key", refuse(401)],
  ["bad_key", refuse(403)],
  ["no_credit", refuse(402)],
  ["refused", refuse(404)],
  ["outage", refuse(529)],
])("the provider's error is told apart as %s", async (cause, step) => {
  const bench = await anAgentBench("anthropic", [[step]]);

  expect((await bench.ask()).ending).toMatchObject({ type: "provider", cause });
});

test("a provider's error in a tool's output or in the model's words is only text", async () => {
  const error = "API Error: 429 rate_limit_error, credit balance too low";
  const bench = await anAgentBench("anthropic", [
    [shell(`echo ${error}; exit 1`), answer({ ...DONE, summary: error })],
  ]);

  expect((await bench.ask()).ending).toMatchObject({ type: "answered", answer: { summary: error } });
});

test.each([{ type: "budget", scope: "run", spent: "usd" }, { type: "stopped" }])(
  "the meter's refusal, $type, ends the session before the provider is asked",
  async (why) => {
    const bench = await anAgentBench("anthropic", [[answer(DONE)]]);

    const reply = await bench.ask({ meter: { authorise: async () => ({ allowed: false, why }) } });

    expect(reply.ending).toEqual(why);
    expect(bench.launches()).toEqual([]);
  },
);

test("a loop that Gemini CLI stops is no answer, although it calls that a success", async () => {
  const bench = await anAgentBench("google", [[shell("true")]]);

  const reply = await bench.ask({ maxTurns: 30 });

  expect(reply.ending).toEqual({ type: "gave_up", detail: expect.stringContaining("Loop detected") });
});
