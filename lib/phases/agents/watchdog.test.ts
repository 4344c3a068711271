import { expect, onTestFinished, test, vi } from "vitest";
import { startWatchdog } from "./watchdog";

test("waiting on a tool or on the model is not silence, which starts when the waiting ends", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const onLimit = vi.fn();
  let waiting = true;
  const watchdog = startWatchdog({ deadline: Date.now() + 60_000, silenceMs: 2000, isWaiting: () => waiting, onLimit });

  vi.advanceTimersByTime(12_000);
  waiting = false;
  vi.advanceTimersByTime(1800);
  expect(onLimit).not.toHaveBeenCalled();

  vi.advanceTimersByTime(200);
  watchdog.close();
  expect(onLimit).toHaveBeenCalledExactlyOnceWith("The agent was silent for 2 seconds.");
});
