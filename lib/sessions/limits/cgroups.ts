import { closeSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { readdir, rmdir } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SessionLimits } from "@/lib/platform/limit-settings";
import { repeatedWarning } from "@/lib/platform/repeated-warning";
import { singleton } from "@/lib/platform/singleton";
import { findProcess } from "../sandbox/processes";
import { type Controller, linesOf, type OwnCgroup, ownCgroups } from "./own-cgroups";

/** The maker's process id and start time, and a serial number. */
const NAME = /^proofline-(\d+)-(\d+)-\d+$/;
const REMOVAL_TRIES = 20;

const FILES = {
  1: {
    door: "tasks",
    memory: "memory.limit_in_bytes",
    swap: "memory.memsw.limit_in_bytes",
    kills: "memory.oom_control",
    weight: { file: "cpu.shares", usual: 1024, least: 2 },
  },
  2: {
    door: "cgroup.procs",
    memory: "memory.max",
    swap: "memory.swap.max",
    kills: "memory.events",
    weight: { file: "cpu.weight", usual: 100, least: 1 },
  },
};

const warn = repeatedWarning("A session has no cgroup, so its use is only measured");
const warnOfWeight = repeatedWarning("A session's share of the cores could not be set");
const host = singleton("cgroups", () => ({
  parents: ownCgroups(),
  prefix: `proofline-${process.pid}-${findProcess(process.pid)?.startTime}`,
  made: 0,
  weighted: new Set<OwnCgroup>(),
}));

type Limiter = Exclude<Controller, "cpu">;

/** One session's cgroups: none where the host delegates none. */
export interface SessionCgroups {
  /** For `Bounds`. */
  doors: number[];
  /** The controller that has killed a process or refused one since this was last asked. */
  struck(): Limiter | null;
  /** Call it once a sandbox has started. Until then, setting one up does not wait behind the sessions that run. */
  lowerPriority(): void;
  remove(): Promise<void>;
}

export function makeCgroups(limits: SessionLimits, parents = host().parents): SessionCgroups {
  const name = `${host().prefix}-${(host().made += 1)}`;
  const children = (limits.useCgroups ? parents : []).map((parent) => ({
    ...parent,
    folder: join(parent.folder, name),
  }));
  const doors = children.flatMap((child) => {
    try {
      return [make(child, limits)];
    } catch (error) {
      warn(error);
      return [];
    }
  });

  const strikes = { memory: 0, pids: 0 };
  return {
    doors,
    struck() {
      let struck: Limiter | null = null;
      for (const child of children) {
        for (const controller of child.controllers) {
          if (controller === "cpu") continue;
          const count = strikesOf(child, controller);
          if (count > strikes[controller]) struck ??= controller;
          strikes[controller] = count;
        }
      }
      return struck;
    },
    lowerPriority() {
      for (const child of children) if (child.controllers.includes("cpu")) host().weighted.add(child);
      shareCores();
    },
    async remove() {
      for (const door of doors.splice(0)) closeSync(door);
      for (const child of children) host().weighted.delete(child);
      shareCores();
      await Promise.all(children.map(({ folder }) => removeOnceEmpty(folder)));
    },
  };
}

/** Those of workers that were killed. The kernel refuses to remove one that still has a process. */
export async function removeAbandonedCgroups(): Promise<void> {
  for (const { folder } of host().parents) {
    for (const name of await readdir(folder)) {
      const [, pid, startTime] = NAME.exec(name) ?? [];
      if (pid && findProcess(Number(pid))?.startTime !== startTime) await rmdir(join(folder, name)).catch(() => {});
    }
  }
}

function make({ folder, version, controllers }: OwnCgroup, { memoryBytes, processes }: SessionLimits): number {
  const files = FILES[version];
  const set = (file: string, value: number) => writeFileSync(join(folder, file), String(value));
  mkdirSync(folder);
  if (controllers.includes("pids")) set("pids.max", processes);
  if (controllers.includes("memory")) {
    set(files.memory, memoryBytes);
    // The first version limits memory and swap together, and the second swap alone.
    if (existsSync(join(folder, files.swap))) set(files.swap, version === 1 ? memoryBytes : 0);
  }
  return openSync(join(folder, files.door), "w");
}

/**
 * However many sessions there are, together they weigh as much as one process for every two cores. So they cannot
 * crowd out the worker that renews their leases, and they still get all the time that nothing else wants.
 */
function shareCores(): void {
  const { weighted } = host();
  const share = Math.min(1, Math.ceil(availableParallelism() / 2) / weighted.size);
  for (const { folder, version } of weighted) {
    const { file, usual, least } = FILES[version].weight;
    try {
      writeFileSync(join(folder, file), String(Math.max(least, Math.round(usual * share))));
    } catch (error) {
      warnOfWeight(error);
    }
  }
}

function strikesOf({ folder, version }: OwnCgroup, controller: Limiter): number {
  const [file, key] = controller === "pids" ? ["pids.events", "max "] : [FILES[version].kills, "oom_kill "];
  const line = linesOf(join(folder, file)).find((line) => line.startsWith(key));
  return Number(line?.slice(key.length) ?? 0);
}

/** What passes a sandbox's output on ends a moment after the sandbox. */
async function removeOnceEmpty(folder: string): Promise<void> {
  for (let tries = 0; tries < REMOVAL_TRIES; tries += 1) {
    const failure = await rmdir(folder).catch((error: NodeJS.ErrnoException) => error);
    if (failure?.code !== "EBUSY") return;
    await sleep(2 + tries * 5);
  }
}
