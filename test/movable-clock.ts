import { setImmediate as nextTurn } from "node:timers/promises";
import { Freezer } from "@/lib/phases/agents/freezer";

/** A freezer whose time passes only when the test says so. */
export function aFreezerInMovableTime() {
  const timers = new Set();
  let now = 0;
  const freezer = new Freezer(undefined, {
    now: () => now,
    at(time, then) {
      const timer = { time, then };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
  });

  function pass(minutes) {
    now += minutes * 60_000;
    for (const timer of [...timers]) if (timer.time <= now && timers.delete(timer)) timer.then();
  }

  async function passFrozen(minutes) {
    const freezing = freezer.set(true);
    await nextTurn();
    pass(minutes);
    await freezing;
    await freezer.set(false);
  }
  return { freezer, pass, passFrozen };
}
