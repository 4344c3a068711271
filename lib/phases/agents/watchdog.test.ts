import { expect, onTestFinished, test, vi } from "vitest";
import { Freezer } from "./freezer";
import { startWatchdog } from "./watchdog";

test("waiting on a tool or on the model is not silence, which starts when the waiting ends", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const onLimit = vi.fn();
  let waiting = true;
  const watchdog = startWatchdog({
    clock: new Freezer(),
    deadline: Date.now() + 60_000,
    silenceMs: 2000,
    isWaiting: () => waiting,
    onLimit,
  });

  vi.advanceTimersByTime(12_000);
  waiting = false;
  vi.advanceTimersByTime(1800);
  expect(onLimit).not.toHaveBeenCalled();

  vi.advanceTimersByTime(200);
  watchdog.close();
  expect(onLimit).toHaveBeenCalledExactlyOnceWith("The agent was silent for 2 seconds.");
});

test("frozen time counts neither as wall time nor as silence", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const onLimit = vi.fn();
  const clock = new Freezer();
  const watchdog = startWatchdog({
    clock,
    deadline: clock.now() + 3000,
    silenceMs: 5000,
    isWaiting: () => false,
    onLimit,
  });

  vi.advanceTimersByTime(2000);
  await clock.set(true);
  vi.advanceTimersByTime(3_600_000);
  await clock.set(false);
  vi.advanceTimersByTime(999);
  expect(onLimit).not.toHaveBeenCalled();

  vi.advanceTimersByTime(1);
  watchdog.close();
  expect(onLimit).toHaveBeenCalledExactlyOnceWith("The session reached its time limit.");
});
