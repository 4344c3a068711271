import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CHECK_COMMANDS } from "./project";

export const LOOK_EVERY_MS = 4;
const PATIENCE_MS = 120_000;

/** Times are those of `performance.now()`. */
export interface SeenSession {
  kind: "agent" | "check";
  argv: string[];
  startedAt: number;
  endedAt: number | null;
}

export interface SessionWatch {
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
  const known = new Set<number>();
  const family = new Set([root]);
  /** Each with its parent. Any of them may still become a session, by running another program in its place. */
  const undecided = new Map<number, number>();
  /** Sessions, and their sandboxes' first processes, which adopt a session's orphans. Nothing under them is one. */
  const occupied = new Set<number>();
  const running = new Map<number, SeenSession>();

  function look(): void {
    const now = performance.now();
    for (const pid of readdirSync("/proc").map(Number)) {
      if (Number.isNaN(pid) || known.has(pid)) continue;
      known.add(pid);
      const parent = parentOf(pid);
      if (!family.has(parent) || occupied.has(parent)) continue;
      family.add(pid);
      undecided.set(pid, parent);
    }
    for (const [pid, parent] of undecided) {
      const argv = readOf(pid, "cmdline").split("\0").slice(0, -1);
      const kind = kindOf(argv);
      if (kind || !isAlive(pid)) undecided.delete(pid);
      if (!kind || occupied.has(parent)) continue;
      occupied.add(pid).add(parent);
      const session = { kind, argv, startedAt: now, endedAt: null };
      sessions.push(session);
      running.set(pid, session);
    }
    for (const [pid, session] of running) {
      if (isAlive(pid)) continue;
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

const parentOf = (pid: number): number => Number(statusOf(pid)[1]);
const isAlive = (pid: number): boolean => !["", "Z"].includes(statusOf(pid)[0] ?? "");

/** The fields after the program's name, which may itself hold spaces. */
function statusOf(pid: number): string[] {
  const stat = readOf(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Empty once the process has gone. */
function readOf(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
