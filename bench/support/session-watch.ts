import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CHECK_COMMANDS } from "./project";

export const LOOK_EVERY_MS = 4;
const PATIENCE_MS = 120_000;

const PARENT = /^PPid:\t(\d+)$/m;
/** Inside a sandbox, bubblewrap is process 1 and the command is process 2. */
const IS_SANDBOX_COMMAND = /^NSpid:.*\d\t2$/m;

/** Times are those of `performance.now()`. */
export interface SeenSession {
  kind: "agent" | "check";
  argv: string[];
  startedAt: number;
  endedAt: number | null;
}

interface SessionWatch {
  /** In the order in which they began. */
  sessions: SeenSession[];
  agents(): SeenSession[];
  until(holds: () => boolean): Promise<void>;
}

/** Watches /proc for Claude Code's own process, and for a check's shell, among the descendants of `root`. */
export async function watchingSessions<Result>(
  root: number,
  use: (watch: SessionWatch) => Promise<Result>,
): Promise<Result> {
  const sessions: SeenSession[] = [];
  let known = new Set<number>();
  const family = new Set([root]);
  /** The commands of sandboxes. Each may still become a session, by running another program in its place. */
  const undecided = new Set<number>();
  const running = new Map<number, SeenSession>();

  // This shares the cores with what it measures, so any other process is read only once.
  function look(): void {
    const present = new Set(readdirSync("/proc").map(Number).filter(Boolean));
    const now = performance.now();
    for (const pid of present) {
      if (known.has(pid)) continue;
      const status = readOf(pid, "status");
      if (!family.has(Number(PARENT.exec(status)?.[1]))) continue;
      family.add(pid);
      if (IS_SANDBOX_COMMAND.test(status)) undecided.add(pid);
    }
    for (const pid of known) if (!present.has(pid)) family.delete(pid);
    known = present;

    for (const pid of undecided) {
      const argv = readOf(pid, "cmdline").split("\0").slice(0, -1);
      const kind = kindOf(argv);
      if (kind || !present.has(pid)) undecided.delete(pid);
      if (!kind) continue;
      const session = { kind, argv, startedAt: now, endedAt: null };
      sessions.push(session);
      running.set(pid, session);
    }
    for (const [pid, session] of running) {
      if (present.has(pid)) continue;
      session.endedAt = now;
      running.delete(pid);
    }
  }

  async function until(holds: () => boolean): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while (!holds()) {
      if (performance.now() > deadline) throw new Error(`The sessions did not get there in ${PATIENCE_MS / 1000} s.`);
      await sleep(LOOK_EVERY_MS);
    }
  }

  const agents = () => sessions.filter(({ kind }) => kind === "agent");

  look();
  undecided.clear();
  const timer = setInterval(look, LOOK_EVERY_MS);
  return use({ sessions, agents, until }).finally(() => clearInterval(timer));
}

/** Only where nothing runs: a session that began beside another was not waiting for it. */
export function gapsBetween(sessions: SeenSession[]): { kinds: string; ms: number }[] {
  const endOf = ({ endedAt }: SeenSession) => endedAt ?? Infinity;
  return sessions.flatMap((next, index) => {
    const last = sessions
      .slice(0, index)
      .toSorted((a, b) => endOf(a) - endOf(b))
      .at(-1);
    if (!last || endOf(last) > next.startedAt) return [];
    return { kinds: `${last.kind} → ${next.kind}`, ms: next.startedAt - endOf(last) };
  });
}

function kindOf([program = "", ...args]: string[]): SeenSession["kind"] | null {
  if (program.endsWith("/claude")) return "agent";
  return program === "bash" && args.some((arg) => CHECK_COMMANDS.includes(arg)) ? "check" : null;
}

/** Empty once the process has gone. */
function readOf(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
