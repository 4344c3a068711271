import { readFileSync } from "node:fs";
import { processIds } from "@/scripts/support/processes";

const TICKS_PER_SECOND = 100;

export type Part = "npm" | "launcher" | "web" | "worker" | "Postgres" | "Redis" | "sessions";

interface Usage {
  /** PSS: a page that several processes share is divided among them. */
  megabytes: number;
  /** With that of the children which each has waited for. */
  cpuSeconds: number;
}

/** What `npm start` and all that descends from it use at this moment. */
export function usageByPart(npm: number): Record<Part, Usage> {
  const none = (): Usage => ({ megabytes: 0, cpuSeconds: 0 });
  const [launcher, web, worker, Postgres, Redis, sessions] = [none(), none(), none(), none(), none(), none()];
  const usage = { npm: none(), launcher, web, worker, Postgres, Redis, sessions };
  const all = processIds().map((pid) => ({ pid, stat: statOf(pid) }));

  function add(pid: number, part: Part): void {
    const ticks = statOf(pid).slice(11, 15);
    usage[part].cpuSeconds += ticks.reduce((sum, count) => sum + count, 0) / TICKS_PER_SECOND;
    usage[part].megabytes += Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0) / 1024;
    for (const child of all.filter(({ stat }) => stat[1] === pid)) add(child.pid, partOf(child.pid, part));
  }
  add(npm, "npm");
  return usage;
}

function partOf(pid: number, parent: Part): Part {
  if (parent === "npm") return "launcher";
  if (parent === "worker") return "sessions";
  if (parent !== "launcher") return parent;
  const command = read(pid, "cmdline");
  if (command.includes("postgres")) return "Postgres";
  if (command.includes("redis-server")) return "Redis";
  return command.includes("worker.js") ? "worker" : "web";
}

/** The fields after the program's name, which may itself hold spaces. */
function statOf(pid: number): number[] {
  const stat = read(pid, "stat");
  return stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
}

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
