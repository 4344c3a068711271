import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/platform/log";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";

type Freezable = Pick<SandboxProcess, "freeze" | "thaw">;

/** A CLI times a command by the real clock, so a short one, such as the signal that asks for a review, may end first. */
const COMMAND_GRACE_MS = 5000;
const LOOK_AGAIN_MS = 20;

/** Stops one dialogue's CLI where it stands, and keeps the clock by which its limits are measured. */
export class Freezer {
  /** How many freezes are over. */
  thaws = 0;
  private frozenAt: number | null = null;
  private frozenMs = 0;
  private cli: Freezable | null = null;
  private isInCommand = (): boolean => false;
  private changes: Promise<void> = Promise.resolve();
  private readonly events = new EventEmitter();

  /** `onChange` is called once the processes have stopped or gone on, and the next change waits for it. */
  constructor(private readonly onChange?: (frozen: boolean) => void | Promise<void>) {}

  /** Never rejects. */
  set(frozen: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (frozen === (this.frozenAt !== null)) return;
      await (frozen ? this.freeze() : this.thaw());
      await this.onChange?.(frozen);
    });
  }

  /** Resolves when every change asked for so far is done. */
  settled(): Promise<void> {
    return this.changes;
  }

  /** Takes charge of a CLI that has just started. */
  hold(cli: Freezable, isInCommand: () => boolean): void {
    this.cli = cli;
    this.isInCommand = isInCommand;
    void this.inTurn(async () => (this.frozenAt === null ? undefined : cli.freeze()));
  }

  /** Rejects when `signal` fires first. */
  async untilThawed(signal: AbortSignal): Promise<void> {
    await this.changes;
    while (this.frozenAt !== null) await once(this.events, "thaw", { signal });
  }

  /** Stands still while frozen. */
  now(): number {
    return (this.frozenAt ?? Date.now()) - this.frozenMs;
  }

  /** Calls `then` when `now` reaches `time`. Returns a function that calls it off. */
  at(time: number, then: () => void): () => void {
    let timer: NodeJS.Timeout | undefined;
    const check = (): void => {
      if (this.frozenAt !== null) this.events.once("thaw", check);
      else if (this.now() >= time) then();
      else timer = setTimeout(check, time - this.now());
    };
    check();
    return () => {
      clearTimeout(timer);
      this.events.off("thaw", check);
    };
  }

  private async freeze(): Promise<void> {
    // From here on no model request goes out, so the agent takes no further step.
    this.frozenAt = Date.now();
    while (this.isInCommand() && Date.now() - this.frozenAt < COMMAND_GRACE_MS) await sleep(LOOK_AGAIN_MS);
    await this.cli?.freeze();
  }

  private async thaw(): Promise<void> {
    this.thaws += 1;
    await this.cli?.thaw();
    this.frozenMs = Date.now() - this.now();
    this.frozenAt = null;
    this.events.emit("thaw");
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    this.changes = this.changes
      .then(change)
      .catch((error: unknown) => log.warn({ err: error }, "A session could not be frozen or thawed"));
    return this.changes;
  }
}
