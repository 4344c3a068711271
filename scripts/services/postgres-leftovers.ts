import { createHash } from "node:crypto";
import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { killIfAlive, processIds, readProcess } from "../support/processes";
import { until } from "../support/until";

/** Postgres shows this in the title of each of its processes, which is how we know them from strangers. */
export function clusterName(folder: string): string {
  return `proofline-${createHash("sha256").update(realpathSync(folder)).digest("hex").slice(0, 16)}`;
}

export function clusterProcesses(folder: string): number[] {
  const name = clusterName(folder);
  return processIds().filter(
    (pid) => readProcess(pid, "comm") === "postgres\n" && readProcess(pid, "cmdline").includes(name),
  );
}

/**
 * A busy backend outlives a killed server and blocks the next one, and so does a pid file whose number has since gone
 * to another program. That number is never signalled. The caller must hold the data folder's lock.
 */
export async function clearLeftovers(folder: string): Promise<void> {
  await until("the last Postgres to end", () => {
    const survivors = clusterProcesses(folder);
    survivors.forEach(killIfAlive);
    return survivors.length === 0;
  });
  rmSync(join(folder, "postmaster.pid"), { force: true });
}
