import { describeOverrun, type SessionLimit } from "@/lib/core/limits";
import type { SessionLimits } from "@/lib/platform/limit-settings";
import { log } from "@/lib/platform/log";
import type { SandboxDriver, SandboxProcess, SandboxSpec, Usage } from "../sandbox/driver";
import { makeCgroups, type SessionCgroups } from "./cgroups";
import { watchDisk } from "./disk-watch";

const LOOK_MS = 250;
/** As a shell reports a process that was killed. */
const KILLED = 137;
/** A sandbox that the kernel held just below a limit would never be seen to pass it. */
const SLACK = 1.25;

interface Member {
  sandbox: SandboxProcess;
  isService: boolean;
  overrun: string | null;
}

/**
 * Holds sandboxes, all together, to limits on memory, processes and disk. Their use is always
 * measured; a cgroup, where there is one, also stops them between two looks. Past a limit they are killed, and say why.
 */
export class Guard {
  private readonly members = new Set<Member>();
  private readonly isDiskFull: () => Promise<boolean>;
  private cgroups: SessionCgroups | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly looks = [() => this.heedUse(), () => this.heedDisk()].map(skippedWhileBusy);
  /** Once a limit has cost the session a service, whatever else it ran would fail for a reason that is not the true one. */
  private lasting: string | null = null;

  constructor(
    private readonly driver: SandboxDriver,
    folders: string[],
    private readonly limits: SessionLimits,
  ) {
    const unseen = () => total(this.usages().map((usage) => usage.bytesInDeletedFiles()));
    this.isDiskFull = watchDisk({ folders, limit: limits.diskBytes, unseen });
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.cgroups?.remove();
  }

  async start(spec: SandboxSpec, { isService = false } = {}): Promise<SandboxProcess> {
    this.cgroups ??= makeCgroups(this.limits);
    this.timer ??= setInterval(() => this.look(), LOOK_MS).unref();
    const bounds = {
      processes: Math.ceil(this.limits.processes * SLACK),
      fileBytes: this.limits.diskBytes * SLACK,
      cgroups: this.cgroups.doors,
    };
    const member: Member = { sandbox: await this.driver.start({ ...spec, bounds }), isService, overrun: null };
    this.cgroups.lowerPriority();
    this.members.add(member);
    if (this.lasting) kill(member, this.lasting);

    const exited = member.sandbox.exited.then(async (code) => {
      // The kernel may have ended it, or one of its children, since the last look.
      if (code !== null) this.heedCgroups();
      if (code) await this.heedDisk();
      this.members.delete(member);
      return member.overrun ? KILLED : code;
    });
    return { ...member.sandbox, exited, overrun: () => member.overrun };
  }

  private look(): void {
    if (this.members.size === 0) return;
    this.heedCgroups();
    for (const look of this.looks) look();
  }

  private heedCgroups(): void {
    const struck = this.cgroups?.struck();
    // Whose process it was is not told, so no service can be trusted to be whole.
    if (struck) this.stopAt(struck === "pids" ? "processes" : "memory", [...this.members]);
  }

  private async heedDisk(): Promise<void> {
    const suspects = [...this.members];
    if (await this.isDiskFull()) this.stopAt("disk", suspects);
  }

  private async heedUse(): Promise<void> {
    const suspects = [...this.members];
    const limit = await limitPassedBy(this.usages(), this.limits);
    if (limit) this.stopAt(limit, suspects);
  }

  private usages(): Usage[] {
    return [...this.members].map(({ sandbox }) => sandbox.usage());
  }

  /** `suspects` ran when the measuring began. A launch that has started since is not to blame. */
  private stopAt(limit: SessionLimit, suspects: Member[]): void {
    const overrun = describeOverrun(limit, this.limits);
    for (const member of suspects.filter((suspect) => this.members.has(suspect))) {
      if (member.isService) this.lasting ??= overrun;
      kill(member, overrun);
    }
  }
}

function skippedWhileBusy(look: () => Promise<void>): () => void {
  let busy = false;
  return () => {
    if (busy) return;
    busy = true;
    void look()
      .catch((error: unknown) => log.warn({ err: error }, "A session's use could not be measured"))
      .finally(() => (busy = false));
  };
}

function kill(member: Member, overrun: string): void {
  member.overrun ??= overrun;
  void member.sandbox.stop();
}

async function limitPassedBy(usages: Usage[], { processes, memoryBytes }: SessionLimits): Promise<SessionLimit | null> {
  if ((await total(usages.map((usage) => usage.processes))) > processes) return "processes";
  if ((await total(usages.map((usage) => usage.memoryAtMost))) <= memoryBytes) return null;
  return (await total(usages.map((usage) => usage.memory()))) > memoryBytes ? "memory" : null;
}

async function total(values: (number | Promise<number>)[]): Promise<number> {
  return (await Promise.all(values.map(async (value) => value))).reduce((sum, value) => sum + value, 0);
}
