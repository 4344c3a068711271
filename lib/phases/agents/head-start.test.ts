import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { giveWay, withHeadStart } from "./head-start";

const FOR_EVER = 600_000;

function startAgent(orgId) {
  const agent = {};
  const work = (run) => new Promise((_, fail) => Object.assign(agent, { run, fail }));
  withHeadStart(orgId, work).catch(() => undefined);
  return agent;
}

const goesOn = (waiting) => Promise.race([waiting.then(() => true), nextTurn(false)]);

test("checks wait until each agent of their own organisation runs or has failed to start", async () => {
  const first = startAgent("org_a");
  const waiting = giveWay("org_a", FOR_EVER);
  const second = startAgent("org_a");
  expect(await goesOn(giveWay("org_b", FOR_EVER))).toBe(true);

  first.run();
  expect(await goesOn(waiting)).toBe(false);
  second.fail(new Error("The sandbox would not start."));
  expect(await goesOn(waiting)).toBe(true);
});

test("an agent that never starts does not hold them for ever", async () => {
  startAgent("org_c");

  await expect(giveWay("org_c", 1)).resolves.toBeUndefined();
});
