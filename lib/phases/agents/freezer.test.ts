import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { after, answer, refuse, shell } from "@/lib/scripted-model/steps";
import { anAgentBench, DONE } from "@/test/agent-bench";
import { aGateway, aProvider } from "@/test/gateway";
import { aFreezerInMovableTime } from "@/test/movable-clock";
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

test.each(["anthropic", "google"])(
  "a command of %s outlasts a long freeze, and is ended only after ten minutes of the session's own time",
  async (vendor) => {
    const bench = await anAgentBench(vendor, [
      [shell("touch begun; sleep 3600"), answer(DONE)],
      [shell("true"), answer(DONE)],
    ]);
    const { freezer, pass, passFrozen } = aFreezerInMovableTime();
    let session;

    const asking = bench.ask({ freezer, wallTimeMs: 30 * 60_000, prepare: (opened) => (session = opened) });
    await vi.waitUntil(() => session && existsSync(join(session.paths.workspace, "begun")), PATIENTLY);
    await passFrozen(60);
    pass(9);
    await letOthersRun(session);
    expect(bench.launches()).toHaveLength(1);

    pass(1);
    expect(await asking).toMatchObject({ ending: ANSWERED, repairs: [] });
    expect(bench.launches()[1].prompt).toContain("still running after 10 minutes");
  },
);

test("a command whose own timeout runs out in a freeze is run again, at no cost of a turn or a repair", async () => {
  const hanging = shell("touch begun; sleep 600");
  const bench = await anAgentBench("anthropic", [
    [hanging, answer(DONE)],
    [shell("true"), answer(DONE)],
  ]);
  const freezer = new Freezer();
  let session;

  const withTimeout = (opened) => {
    const { start } = (session = opened);
    session.start = (launch) => start({ ...launch, env: { ...launch.env, BASH_DEFAULT_TIMEOUT_MS: "6000" } });
  };

  const asking = bench.ask({ freezer, maxTurns: 2, prepare: withTimeout });
  await vi.waitUntil(() => session && existsSync(join(session.paths.workspace, "begun")), PATIENTLY);
  await freezer.set(true);
  await mustRun(session, "sleep 1");
  await freezer.set(false);

  expect(await asking).toMatchObject({ ending: ANSWERED, repairs: [] });
  expect(bench.launches()).toMatchObject([{ turns: 1 }, { prompt: expect.stringContaining("Run it again") }]);
});

test("a provider's silence is an outage after ten minutes, not counting a freeze", async () => {
  const provider = await aProvider(() => undefined);
  const { freezer, pass, passFrozen } = aFreezerInMovableTime();
  const gateway = await aGateway({ vendor: "openai", baseUrl: provider.url }, { clock: freezer });

  const asking = gateway.ask();
  await vi.waitUntil(() => provider.requests.length > 0, PATIENTLY);
  await passFrozen(60);
  pass(9);
  expect([gateway.busy(), gateway.trouble()]).toEqual([true, null]);

  pass(1);
  await asking;
  expect(gateway.trouble()).toMatchObject({
    cause: "outage",
    detail: expect.stringContaining("silent for 10 minutes"),
  });
});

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
