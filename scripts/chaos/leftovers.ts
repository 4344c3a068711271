import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { SESSIONS_FOLDER } from "@/lib/sessions/directory";
import { processIds, readProcess } from "../support/processes";
import type { Cluster } from "./cluster";

export function sessionDirectories({ workers }: Cluster): string[] {
  const folders = workers.map(({ dataDir }) => join(dataDir, SESSIONS_FOLDER));
  return folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
}

/** Those that came from the cluster or see a session's files, and are in the group of none of its running processes. */
export function strayProcesses({ folder, parts }: Cluster): string[] {
  const groupOf = (pid: number) => Number(/^NSpgid:\s+(\d+)/m.exec(readProcess(pid, "status"))?.[1]);
  const isMarked = (pid: number) =>
    readProcess(pid, "environ").includes(folder) ||
    readProcess(pid, "mountinfo").includes(`${basename(folder)}/worker-`);
  // One that ends while it is looked at has no group.
  const isStrayGroup = (group: number) => !Number.isNaN(group) && !parts.some((part) => part.pid === group);
  return processIds()
    .filter((pid) => isMarked(pid) && isStrayGroup(groupOf(pid)))
    .map((pid) => `${pid} ${readProcess(pid, "cmdline").replaceAll("\0", " ").slice(0, 100)}`);
}
