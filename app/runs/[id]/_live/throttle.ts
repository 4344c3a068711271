/** Runs `work` at once, never twice at a time, and with a rest between. A call made meanwhile earns one more run. */
export function throttle(work: () => Promise<void> | void, restMs: number): () => void {
  let busy = false;
  let wanted = false;

  async function run(): Promise<void> {
    busy = true;
    wanted = false;
    try {
      await work();
    } finally {
      setTimeout(() => {
        busy = false;
        if (wanted) void run();
      }, restMs);
    }
  }

  return () => {
    if (busy) wanted = true;
    else void run();
  };
}
