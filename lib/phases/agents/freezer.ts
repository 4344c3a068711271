import { EventEmitter, once } from "node:events";
import { log } from "@/lib/platform/log";
import type { SandboxProcess } from "@/lib/sessions/sandbox/driver";

type Freezable = Pick<SandboxProcess, "freeze" | "thaw">;

/** Stops one dialogue's CLI where it stands, and keeps the clock by which its limits are measured. */
export class Freezer {
  /** How often it has frozen. */
  freezes = 0;
  private frozenAt: number | null = null;
  private frozenMs = 0;
  private cli: Freezable | null = null;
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
  hold(cli: Freezable): void {
    this.cli = cli;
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
    this.frozenAt = Date.now();
    this.freezes += 1;
    await this.cli?.freeze();
  }

  private async thaw(): Promise<void> {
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
