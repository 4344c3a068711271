import type { Child } from "../services/child";
import { killIfAlive } from "../support/processes";

/** One process of the cluster, through all its lives. */
export class Part {
  /** How it ended, each time that nobody had made it. */
  readonly crashes: string[] = [];
  private child: Child | undefined;

  constructor(
    readonly name: string,
    private readonly launch: () => Promise<Child>,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Unless it is running. Resolves once it is ready. */
  async start(): Promise<void> {
    if (this.child) return;
    const child = (this.child = await this.launch());
    void child.ended.then((how) => {
      if (this.child !== child) return;
      this.crashes.push(how);
      this.child = undefined;
    });
  }

  async stop(): Promise<void> {
    this.signal("SIGCONT");
    await this.letGo()?.stop();
  }

  async kill(): Promise<void> {
    const child = this.letGo();
    if (child?.pid) killIfAlive(child.pid);
    await child?.ended;
  }

  /** To its whole group, which holds its git processes but not its sandboxes. */
  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    if (this.pid) process.kill(-this.pid, signal);
  }

  private letGo(): Child | undefined {
    const { child } = this;
    this.child = undefined;
    return child;
  }
}
