const PATIENCE_MS = 10_000;

/** By organisation, so that nobody waits for another's agents. */
const starting = new Map<string, Set<Promise<void>>>();

/** Those who give way wait until `work` calls `onRunning`, or ends. */
export async function withHeadStart<Result>(
  orgId: string,
  work: (onRunning: () => void) => Promise<Result>,
): Promise<Result> {
  const ahead = starting.get(orgId) ?? new Set();
  let goOn: () => void;
  const started = new Promise<void>((resolve) => (goOn = resolve));
  starting.set(orgId, ahead.add(started));

  function onRunning(): void {
    if (ahead.delete(started) && ahead.size === 0) starting.delete(orgId);
    goOn();
  }
  return work(onRunning).finally(onRunning);
}

/** Leaves the cores to the agents that this worker is starting for the organisation, for ten seconds at most. */
export async function giveWay(orgId: string, patienceMs = PATIENCE_MS): Promise<void> {
  async function allRunning(): Promise<void> {
    // A set's iterator also visits what is added meanwhile.
    for (const started of starting.get(orgId) ?? []) await started;
  }
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([allRunning(), new Promise((resolve) => (timer = setTimeout(resolve, patienceMs)))]);
  clearTimeout(timer);
}
