import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { after, answer, refuse, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE } from "@/test/agent-bench";
import { aLatch } from "@/test/runs/harness/fixture";
import { mustRun } from "@/test/sessions";
import { Freezer } from "./freezer";

const ANSWERED = { type: "answered", answer: DONE };
const PATIENTLY = { timeout: 60_000 };

/** Long enough for a process that is not frozen to show it. */
const letOthersRun = (session) => mustRun(session, "sleep 0.5");

test("a frozen agent's command makes no progress, and goes on after the thaw", async () => {
  const counting = shell("until [ -e done ]; do echo tick >> ticks; sleep 0.02; done");
  const bench = await anAgentBench("anthropic", [[counting, answer(DONE)]]);
  const changes = [];
  const freezer = new Freezer((frozen) => void changes.push(frozen));
  let session;
  const ticks = () => readFileSync(join(session.paths.workspace, "ticks")).length;

  const asking = bench.ask({ freezer, prepare: (opened) => (session = opened) });
  await vi.waitFor(ticks, PATIENTLY);
  await freezer.set(true);
  const before = ticks();
  await letOthersRun(session);
  expect(ticks()).toBe(before);

  await freezer.set(false);
  await vi.waitUntil(() => ticks() > before, PATIENTLY);
  writeFileSync(join(session.paths.workspace, "done"), "");
  expect([(await asking).ending, changes]).toEqual([ANSWERED, [true, false]]);
});

test("a short command ends before its agent is frozen, and the agent takes no step after it", async () => {
  const bench = await anAgentBench("openai", [
    [shell("touch begun; until [ -e told ]; do sleep 0.02; done"), answer(DONE)],
  ]);
  const freezer = new Freezer();
  const seen = [];
  let session;
  const inWorkspace = (name) => join(session.paths.workspace, name);

  const asking = bench.ask({
    freezer,
    prepare: (opened) => (session = opened),
    onEvent: ({ type }) => seen.push(type),
  });
  await vi.waitUntil(() => seen.includes("agent.tool.started") && existsSync(inWorkspace("begun")), PATIENTLY);
  const freezing = freezer.set(true);
  writeFileSync(inWorkspace("told"), "");
  await freezing;
  expect([seen.includes("agent.tool.ended"), bench.launches()[0].turns]).toEqual([true, 1]);

  await freezer.set(false);
  expect((await asking).ending).toEqual(ANSWERED);
});

/** The CLIs' own limits are minutes long. */
const IMPATIENT = {
  anthropic: { launch: { env: { BASH_DEFAULT_TIMEOUT_MS: "8000" } } },
  google: {
    prepare(session) {
      const { writeHome } = session;
      const hurried = (content) => content.replace('"shell":{', '"shell":{"inactivityTimeout":8,');
      session.writeHome = (files) => writeHome(files.map((file) => ({ ...file, content: hurried(file.content) })));
    },
  },
};

test.each(Object.entries(IMPATIENT))(
  "a command that %s times out because of a freeze is run again, at no cost of a turn or a repair",
  async (vendor, { launch, prepare }) => {
    const hanging = shell("echo Begun.; touch begun; sleep 600");
    const bench = await anAgentBench(vendor, [
      [hanging, answer(DONE)],
      [shell("true"), answer(DONE)],
    ]);
    const freezer = new Freezer();
    let session;

    const keep = (opened) => {
      session = opened;
      prepare?.(session);
    };

    const asking = bench.ask({ freezer, launch, maxTurns: 2, prepare: keep });
    await vi.waitUntil(() => session && existsSync(join(session.paths.workspace, "begun")), PATIENTLY);
    await freezer.set(true);
    await mustRun(session, "sleep 3");
    await freezer.set(false);

    expect(await asking).toMatchObject({ ending: ANSWERED, repairs: [] });
    expect(bench.launches()).toMatchObject([{ turns: 1 }, { prompt: expect.stringContaining("Run it again") }]);
  },
);

test("an answer that arrives during a freeze is kept for the agent", async () => {
  const latch = aLatch();
  const bench = await anAgentBench("openai", [[after(latch.opened, answer(DONE))]]);
  const freezer = new Freezer();
  const charged = aLatch();
  const meter = { authorise: async () => ({ allowed: true, requestId: "1" }), record: async () => charged.open() };

  const asking = bench.ask({ freezer, meter });
  await vi.waitUntil(() => bench.launches().length > 0, PATIENTLY);
  await freezer.set(true);
  latch.open();
  await charged.opened;
  await freezer.set(false);

  expect([(await asking).ending, bench.launches().length]).toEqual([ANSWERED, 1]);
});

test("a relaunch waits for the thaw, and a stop ends that wait", async () => {
  const bench = await anAgentBench("openai", [[refuse(500)], [answer(DONE)]]);
  const frozen = aLatch();
  const freezer = new Freezer(frozen.open);
  const stop = new AbortController();
  let session;
  const onEvent = ({ type }) => type === "notice" && void freezer.set(true);

  const asking = bench.ask({ freezer, onEvent, signal: stop.signal, prepare: (opened) => (session = opened) });
  await frozen.opened;
  await letOthersRun(session);
  stop.abort();

  expect(await asking).toMatchObject({ ending: { type: "stopped" }, prompts: { length: 1 } });
});

test("a request that the CLI gave up during a freeze is sent again, and is no failure of the work", async () => {
  const request = `curl -s --noproxy '*' -H "authorization: Bearer $PROOFLINE_TOKEN" -d "$BODY" http://127.0.0.1:4141/v1/responses`;
  const timedOut = JSON.stringify({ type: "turn.failed", error: { message: "idle timeout waiting for SSE" } });
  const message = JSON.stringify({
    type: "item.completed",
    item: { type: "agent_message", text: JSON.stringify(DONE) },
  });
  // A real CLI takes minutes to time out, so a script stands in for Codex.
  const standIn = `if [ -e ~/asked ]; then echo '${message}'; echo '{"type":"turn.completed"}'
    else touch ~/asked; ${request} >/dev/null; echo '${timedOut}'; fi`;
  const latch = aLatch();
  const bench = await anAgentBench("openai", [[after(latch.opened, answer(DONE))]]);
  const freezer = new Freezer();
  const BODY = JSON.stringify({ model: "a-model", input: "Hello", stream: true });

  const asking = bench.ask({ standIn, freezer, model: "a-model", launch: { env: { BODY } } });
  await vi.waitUntil(() => bench.launches().length > 0, PATIENTLY);
  await freezer.set(true);
  await freezer.set(false);
  latch.open();

  const reply = await asking;
  expect(reply.ending).toEqual(ANSWERED);
  expect(reply.eventsOf("notice")).toMatchObject([{ text: expect.stringContaining("while the agent was frozen") }]);
});
