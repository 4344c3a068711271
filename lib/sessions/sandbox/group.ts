import type { SandboxDriver, SandboxProcess } from "./driver";

export interface SandboxGroup extends SandboxDriver {
  stopAll(): Promise<void>;
}

/** Sandboxes that end together. Any of `signals` stops them all and refuses new ones. */
export function sandboxGroup(driver: SandboxDriver, signals: AbortSignal[]): SandboxGroup {
  const members = new Set<Promise<SandboxProcess>>();

  return {
    async start(spec) {
      for (const signal of signals) signal.throwIfAborted();
      const starting = driver.start(spec);
      const stop = (): void => void stopMember(starting);
      members.add(starting);
      for (const signal of signals) signal.addEventListener("abort", stop);
      const forget = (): void => {
        members.delete(starting);
        for (const signal of signals) signal.removeEventListener("abort", stop);
      };
      starting.then((sandbox) => sandbox.exited).then(forget, forget);
      return starting;
    },
    async stopAll() {
      await Promise.all([...members].map(stopMember));
    },
  };
}

async function stopMember(starting: Promise<SandboxProcess>): Promise<void> {
  const sandbox = await starting.catch(() => undefined);
  await sandbox?.stop();
}
