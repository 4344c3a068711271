import type { SandboxDriver, SandboxProcess } from "./driver";

type Order = "stop" | "freeze" | "thaw";

export interface SandboxGroup extends SandboxDriver {
  stopAll(): Promise<void>;
  freezeAll(): Promise<void>;
  thawAll(): Promise<void>;
}

/** Sandboxes that end together. Any of `signals` stops them all and refuses new ones. */
export function sandboxGroup(driver: SandboxDriver, signals: AbortSignal[]): SandboxGroup {
  const members = new Set<Promise<SandboxProcess>>();

  async function tellAll(order: Order): Promise<void> {
    await Promise.all([...members].map((member) => tell(member, order)));
  }

  return {
    async start(spec) {
      for (const signal of signals) signal.throwIfAborted();
      const starting = driver.start(spec);
      const stop = (): void => void tell(starting, "stop");
      members.add(starting);
      for (const signal of signals) signal.addEventListener("abort", stop);
      const forget = (): void => {
        members.delete(starting);
        for (const signal of signals) signal.removeEventListener("abort", stop);
      };
      starting.then((sandbox) => sandbox.exited).then(forget, forget);
      return starting;
    },
    stopAll: () => tellAll("stop"),
    freezeAll: () => tellAll("freeze"),
    thawAll: () => tellAll("thaw"),
  };
}

async function tell(starting: Promise<SandboxProcess>, order: Order): Promise<void> {
  const sandbox = await starting.catch(() => undefined);
  await sandbox?.[order]();
}
