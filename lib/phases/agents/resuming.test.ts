import { describe, expect, test } from "vitest";
import { answer, costing, dropped, refuse, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE, PROMPT, VENDORS } from "@/test/agent-bench";
import { MAX_RETRIES } from "./dialogue";

const ANSWERED = { type: "answered", answer: DONE };
const GO_ON = "Go on where you stopped.";

const afresh = (summarised) => ({
  prompt: expect.toSatisfy((prompt) => prompt.startsWith(PROMPT) && prompt.includes(summarised)),
});
const resumeOf = async (reply) => ({ conversation: await reply.saveConversation(), prompt: GO_ON });

describe.each(VENDORS)("a conversation with %s", (vendor) => {
  test("stops after its last turn's tool call, goes on in a new session, and each request is charged once", async () => {
    const cached = (step) => costing({ input: 200, cacheRead: 800, output: 50 }, step);
    const steps = [1, 2, 3].map((turn) => cached(shell(`touch turn-${turn}; expr 7000 + ${turn}`)));
    const bench = await anAgentBench(vendor, [steps, [cached(answer(DONE))]]);

    const first = await bench.ask({ maxTurns: 2 });
    const second = await bench.ask({ resume: await resumeOf(first) });

    expect(first.ending).toEqual({ type: "limit", detail: "The agent reached its limit of 2 turns." });
    expect(await first.changedFiles()).toEqual(["turn-1", "turn-2"]);
    expect(second.ending).toEqual(ANSWERED);
    expect(second.prompts).toMatchObject([{ prompt: GO_ON }]);
    for (const text of [PROMPT, "7001", "7002", GO_ON]) expect(bench.launches()[1].prompt).toContain(text);
    const charge = { input: 200, cacheRead: 800, output: 50, estimated: false };
    expect([...first.charges, ...second.charges]).toMatchObject([charge, charge, charge]);
  });

  test("goes on at once, with a notice, when a stream drops halfway", async () => {
    const cutShort = dropped(answer(DONE));
    const bench = await anAgentBench(vendor, [[cutShort], [shell("expr 7000 + 1"), cutShort], [answer(DONE)]]);

    const reply = await bench.ask();

    expect(reply.ending).toEqual(ANSWERED);
    expect(reply.eventsOf("notice").map(({ text }) => /Trying again \((\d)/.exec(text)[1])).toEqual(["1", "2"]);
    for (const text of [PROMPT, "7001"]) expect(bench.launches()[2].prompt).toContain(text);
  });

  test("can be saved after an abort during a command, and starts afresh if the CLI cannot find it", async () => {
    const untilPromptIsOnDisk = shell("until grep -rq multiply ~; do sleep 0.05; done");
    const bench = await anAgentBench(vendor, [[untilPromptIsOnDisk, shell("sleep 600")], [answer(DONE)]]);
    const stop = new AbortController();
    let calls = 0;
    const onEvent = ({ type }) => type === "agent.tool.started" && ++calls === 2 && stop.abort();

    const first = await bench.ask({ signal: stop.signal, onEvent });
    const resume = await resumeOf(first);
    const second = await bench.ask({ resume });
    const unknown = { ...resume.conversation, resumeId: "01890000-0000-7000-8000-000000000000" };
    const third = await bench.ask({ resume: { ...resume, conversation: unknown } });

    expect(first.ending).toEqual({ type: "stopped" });
    expect(first.eventsOf("agent.tool.ended")).toMatchObject([{ ok: true }, { ok: false }]);
    expect([second.ending, third.ending]).toEqual([ANSWERED, ANSWERED]);
    for (const text of [PROMPT, GO_ON]) expect(bench.launches()[1].prompt).toContain(text);
    expect(third.prompts).toMatchObject([{ prompt: GO_ON }, afresh("<earlier-session>")]);
    expect(third.repairs).toEqual([expect.stringContaining("could not load its earlier conversation")]);
  });
});

test("a stream that keeps dropping is an outage, with no conversation worth saving", async () => {
  const bench = await anAgentBench("openai", [[dropped(answer(DONE))]]);

  const reply = await bench.ask();

  expect(reply.ending).toMatchObject({ type: "provider", cause: "outage" });
  expect(bench.launches()).toHaveLength(1 + MAX_RETRIES);
  expect(await reply.saveConversation()).toBeNull();
});

test.each([
  ["is another vendor's", "google"],
  ["cannot be restored", "openai"],
])("a conversation that %s gives way to the whole prompt and its summary", async (_why, vendor) => {
  const bench = await anAgentBench("openai", [[answer(DONE)]]);
  const conversation = { vendor, resumeId: "c1", blob: "0".repeat(40), summary: ["Shell: npm test (failed)"] };

  const reply = await bench.ask({ resume: { conversation, prompt: GO_ON } });

  expect(reply.ending).toEqual(ANSWERED);
  expect(reply.prompts).toMatchObject([afresh("- Shell: npm test (failed)")]);
  expect(await reply.saveConversation()).toMatchObject({
    vendor: "openai",
    summary: expect.arrayContaining(conversation.summary),
  });
});

test("a history that the provider refuses is dropped, while one that meets a rate limit is kept", async () => {
  const invalid = refuse(400, {}, { message: "Invalid signature." });
  const bench = await anAgentBench("openai", [[answer(DONE)], [refuse(429)], [invalid], [answer(DONE)]]);
  const resume = await resumeOf(await bench.ask());

  const limited = await bench.ask({ resume });
  const repaired = await bench.ask({ resume });

  expect(await limited.saveConversation()).toEqual(resume.conversation);
  expect(repaired.ending).toEqual(ANSWERED);
  expect(repaired.prompts).toMatchObject([{ prompt: GO_ON }, afresh("Finished.")]);
  expect(repaired.repairs).toEqual([expect.stringContaining("refused the earlier conversation")]);
});
