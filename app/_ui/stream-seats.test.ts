import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { CLAIM_MS, claimSeat, SEATS } from "./stream-seats";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

function openTabs(count) {
  return Array.from({ length: count }, () => {
    vi.advanceTimersByTime(1);
    const tab = { seated: true, seat: claimSeat((seated) => (tab.seated = seated)) };
    onTestFinished(() => tab.closed || tab.seat.leave());
    return tab;
  });
}

const expectSeated = (tabs, wanted) =>
  vi.waitFor(
    () => expect(tabs.flatMap(({ seated, closed }, index) => (seated && !closed ? index : []))).toEqual(wanted),
    30_000,
  );

test("the tabs that were opened or looked at last have the seats, and one that leaves passes its seat on", async () => {
  const tabs = openTabs(SEATS + 2);
  await expectSeated(tabs, [2, 3, 4]);

  vi.advanceTimersByTime(1);
  tabs[0].seat.prefer();
  await expectSeated(tabs, [0, 3, 4]);

  tabs[4].closed = true;
  tabs[4].seat.leave();
  await expectSeated(tabs, [0, 2, 3]);
});

test("the seats of tabs that have crashed come free", async () => {
  const tabs = openTabs(1);
  const crashed = new BroadcastChannel("proofline.streams");
  for (let id = 1; id <= SEATS; id++) crashed.postMessage({ id, since: Date.now() + id });
  crashed.close();
  await expectSeated(tabs, []);

  vi.advanceTimersByTime(2 * CLAIM_MS);

  expect(tabs[0].seated).toBe(true);
});
