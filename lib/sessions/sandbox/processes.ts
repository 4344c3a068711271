import { readdirSync, readFileSync } from "node:fs";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 2;

/** A process id alone could come to name a stranger; with the start time it cannot. */
export interface HostProcess {
  pid: number;
  parent: number;
  startTime: string;
}

/** Undefined once it has ended. */
export function findProcess(pid: number): HostProcess | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : { pid, parent: Number(fields[1]), startTime: fields[19] ?? "" };
  } catch {
    return undefined;
  }
}

export function isRunning({ pid, startTime }: HostProcess): boolean {
  return findProcess(pid)?.startTime === startTime;
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It ended first.
  }
}

/** The kernel lets a namespace's first process end only after all the others have. */
export async function endNamespace(init: HostProcess): Promise<void> {
  while (isRunning(init)) {
    send(init.pid, "SIGKILL");
    await sleep(POLL_MS);
  }
}

/** Goes round until no process is new, since one may fork before its signal arrives. */
export async function signalDescendants(init: HostProcess, signal: "SIGSTOP" | "SIGCONT"): Promise<void> {
  const signalled = new Set<number>();
  while (isRunning(init)) {
    const fresh = descendants(init.pid).filter((pid) => !signalled.has(pid));
    for (const pid of fresh) {
      send(pid, signal);
      signalled.add(pid);
    }
    if (fresh.length === 0 || signal === "SIGCONT") return;
    await nextTurn();
  }
}

function descendants(root: number): number[] {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (findProcess(Number(name)) ?? []) : []));
  const family = new Set([root]);
  for (const member of family) for (const { pid, parent } of all) if (parent === member) family.add(pid);
  return [...family].slice(1);
}
