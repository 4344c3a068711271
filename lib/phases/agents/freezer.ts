import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/platform/log";
import type { Clock } from "@/lib/sessions/gateway";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";

type Freezable = Pick<SandboxProcess, "freeze" | "thaw">;

/** A short command, such as the signal that asks for a review, may end first. */
const COMMAND_GRACE_MS = 5000;
const LOOK_AGAIN_MS = 20;

const WALL_CLOCK: Clock = {
  now: () => Date.now(),
  at(time, then) {
    const timer = setTimeout(then, time - Date.now());
    return () => clearTimeout(timer);
  },
};

/** Stops one dialogue's CLI where it stands, and keeps the clock by which its limits are measured. */
export class Freezer implements Clock {
  /** How many freezes are over. */
  thaws = 0;
  private frozenAt: number | null = null;
  private frozenMs = 0;
  private cli: Freezable | null = null;
  private isInCommand = (): boolean => false;
  private changes: Promise<void> = Promise.resolve();
  private readonly events = new EventEmitter();

  /** `onChange` is called once the processes have stopped or gone on, and the next change waits for it. */
  constructor(
    private readonly onChange?: (frozen: boolean) => void | Promise<void>,
    private readonly wall: Clock = WALL_CLOCK,
  ) {}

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

  now(): number {
    return (this.frozenAt ?? this.wall.now()) - this.frozenMs;
  }

  at(time: number, then: () => void): () => void {
    let cancel: (() => void) | undefined;
    const check = (): void => {
      if (this.frozenAt !== null) this.events.once("thaw", check);
      else if (this.now() >= time) then();
      else cancel = this.wall.at(time + this.frozenMs, check);
    };
    check();
    return () => {
      cancel?.();
      this.events.off("thaw", check);
    };
  }

  private async freeze(): Promise<void> {
    // From here on no model request goes out, so the agent takes no further step.
    this.frozenAt = this.wall.now();
    while (this.isInCommand() && this.wall.now() - this.frozenAt < COMMAND_GRACE_MS) await sleep(LOOK_AGAIN_MS);
    await this.cli?.freeze();
  }

  private async thaw(): Promise<void> {
    this.thaws += 1;
    await this.cli?.thaw();
    this.frozenMs = this.wall.now() - this.now();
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
