import { MEGABYTE } from "@/lib/contracts/briefs";

export type SessionLimit = "memory" | "processes" | "disk";

/** "512 MB", "1.5 GB". */
export function sizeInWords(bytes: number): string {
  const megabytes = bytes / MEGABYTE;
  if (megabytes < 1) return `${Math.ceil(bytes / 1024)} KB`;
  const [size, unit] = megabytes < 1024 ? [megabytes, "MB"] : [megabytes / 1024, "GB"];
  return `${Number(size.toFixed(1))} ${unit}`;
}

/** For people and for agents, so it says what either can do. */
export function describeOverrun(
  limit: SessionLimit,
  limits: { memoryBytes: number; processes: number; diskBytes: number },
): string {
  const [passed, setting] = {
    memory: [`memory limit of ${sizeInWords(limits.memoryBytes)}`, "MEMORY_MB"],
    processes: [`limit of ${limits.processes} processes and threads`, "PROCESSES"],
    disk: [`disk limit of ${sizeInWords(limits.diskBytes)}`, "DISK_MB"],
  }[limit];
  return `The session was stopped at its ${passed}. Use less at once, or ask the operator to raise PROOFLINE_SESSION_${setting}.`;
}
