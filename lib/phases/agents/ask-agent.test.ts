import { describe, expect, test } from "vitest";
import { criteriaAnswerSchema } from "@/lib/contracts/answers/criteria";
import { flatLeadAnswerSchema, leadAnswerSchema } from "@/lib/contracts/answers/lead";
import { plannerAnswerSchema } from "@/lib/contracts/answers/planner";
import { answer, create, narrating, say, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, PROMPT, VENDORS } from "@/test/agent-bench";

describe.each(VENDORS)("asking %s", (vendor) => {
  test("the agent runs its tools and answers on its last turn, and no secret shows", async () => {
    const printToken = 'echo "token: $ANTHROPIC_API_KEY$PROOFLINE_TOKEN$GEMINI_API_KEY"';
    const steps = [narrating("Looking around.", shell(printToken)), create("src/a.js", "1\n"), answer(DONE)];
    const bench = await anAgentBench(vendor, [steps]);

    const reply = await bench.ask({ maxTurns: 3 });

    expect(reply.ending).toEqual({ type: "answered", answer: DONE });
    expect(await reply.changedFiles()).toEqual(["src/a.js"]);
    expect(reply.events.slice(0, 1)).toMatchObject([{ type: "session.started", role: "executor", vendor }]);
    expect(reply.said).toMatch(/^Looking around\.\n/);
    expect(reply.eventsOf("agent.tool.started")).toHaveLength(2);
    expect(reply.eventsOf("agent.tool.ended")).toMatchObject([
      { ok: true, output: expect.stringMatching(/token: (\[redacted\]|$)/m) },
      { ok: true },
    ]);
    expect(reply.prompts).toMatchObject([{ id: reply.answers[0].id, prompt: PROMPT }]);
  });

  test("an unusable answer goes back with its errors, and JSON among prose is then accepted", async () => {
    const prose = `登录 완료 🚀 {as asked}:\n\n\`\`\`json\n${JSON.stringify(DONE)}\n\`\`\`\nAnything else?`;
    const bench = await anAgentBench(vendor, [[answer({ status: "blocked", summary: "First words." })], [say(prose)]]);

    const reply = await bench.ask({ validate: ({ status }) => (status === "blocked" ? ["Name the blocker."] : []) });

    expect(reply.ending).toEqual({ type: "answered", answer: DONE });
    expect(reply.said).toContain(`${prose}\n`);
    expect(bench.launches()).toHaveLength(2);
    for (const text of [PROMPT, "First words.", "Name the blocker."])
      expect(bench.launches()[1].prompt).toContain(text);
    expect(reply.prompts[1].prompt).not.toContain(PROMPT);
  });
});

test("prose that never holds an answer is unreadable once the re-asks are used up", async () => {
  const bench = await anAgentBench("anthropic", [[say("Done. Ship it.")]]);

  const reply = await bench.ask();

  expect(reply.ending).toEqual({ type: "unreadable", detail: expect.stringContaining("no JSON object") });
  expect(bench.launches()).toHaveLength(3);
});

test("an answer that Claude Code itself keeps refusing goes back with our errors", async () => {
  const wrong = answer({ status: "finished", summary: "" });
  const bench = await anAgentBench("anthropic", [Array(6).fill(wrong), [answer(DONE)]]);

  const reply = await bench.ask();

  expect(reply.ending).toEqual({ type: "answered", answer: DONE });
  expect(reply.prompts[1].prompt).toContain("- status: ");
  expect(reply.eventsOf("agent.tool.started")).toEqual([]);
});

test("a prompt past the limit is refused before anything is launched", async () => {
  const bench = await anAgentBench("google", [[answer(DONE)]]);

  const reply = await bench.ask({ prompt: "x".repeat(1_000_001) });

  expect(reply.ending).toEqual({ type: "gave_up", detail: expect.stringContaining("too long") });
  expect(reply.prompts).toEqual([]);
});

describe.each(["anthropic", "openai"])("the structured output of %s", (vendor) => {
  const skip = { action: "skip_task", task_id: "T1", skip_reason: "Done.", reasoning: "It is.", confidence: "high" };

  test.each([
    ["lead", { schema: leadAnswerSchema, outputSchema: flatLeadAnswerSchema }, skip],
    ["planner", { schema: plannerAnswerSchema }, { milestones: [{ id: "M1", title: "One", tasks: [] }] }],
    ["criteria", { schema: criteriaAnswerSchema }, { criteria: [{ id: "C1", kind: "success", text: "Works." }] }],
  ])("takes the %s schema, and an answer without its optional fields", async (_role, schemas, json) => {
    const bench = await anAgentBench(vendor, [[answer(json)]]);

    const reply = await bench.ask({ ...schemas, reasks: 0, maxTurns: 1 });

    expect(reply.ending).toEqual({ type: "answered", answer: json });
  });
});
