import { z } from "zod";
import { MEGABYTE } from "@/lib/contracts/briefs";

const COUNT = "must be a whole number, 1 or more";
export const count = z.coerce.number(COUNT).int(COUNT).min(1, COUNT);

const megabytes = count.max(2 ** 32, "must be a number of megabytes");
const days = count.max(36_500, "must be a number of days, 36500 at most");

/** The operator's settings of docs/limits.md. */
export const limitSettings = {
  PROOFLINE_SESSION_MEMORY_MB: megabytes.default(4096),
  PROOFLINE_SESSION_PROCESSES: count.max(1_000_000, "must be a number from 1 to 1000000").default(4096),
  PROOFLINE_SESSION_DISK_MB: megabytes.default(20_480),
  PROOFLINE_CGROUPS: z.enum(["auto", "off"], "must be auto or off").default("auto"),
  PROOFLINE_REQUESTS_PER_MINUTE: count.default(6000),
  PROOFLINE_SIGN_UPS_PER_MINUTE: count.default(120),
  PROOFLINE_ORGANISATION_STREAMS: count.default(2000),
  PROOFLINE_ORGANISATION_STORAGE_MB: megabytes.default(51_200),
  PROOFLINE_LOG_RETENTION_DAYS: days.default(90),
  PROOFLINE_CACHE_RETENTION_DAYS: days.default(7),
};

export interface SessionLimits {
  memoryBytes: number;
  /** Threads count. */
  processes: number;
  diskBytes: number;
  useCgroups: boolean;
}

export interface Limits {
  session: SessionLimits;
  requestsPerMinute: number;
  signUpsPerMinute: number;
  streams: number;
  storageBytes: number;
  logDays: number;
  cacheDays: number;
}

export function limitsOf(settings: z.infer<z.ZodObject<typeof limitSettings>>): Limits {
  return {
    session: {
      memoryBytes: settings.PROOFLINE_SESSION_MEMORY_MB * MEGABYTE,
      processes: settings.PROOFLINE_SESSION_PROCESSES,
      diskBytes: settings.PROOFLINE_SESSION_DISK_MB * MEGABYTE,
      useCgroups: settings.PROOFLINE_CGROUPS === "auto",
    },
    requestsPerMinute: settings.PROOFLINE_REQUESTS_PER_MINUTE,
    signUpsPerMinute: settings.PROOFLINE_SIGN_UPS_PER_MINUTE,
    streams: settings.PROOFLINE_ORGANISATION_STREAMS,
    storageBytes: settings.PROOFLINE_ORGANISATION_STORAGE_MB * MEGABYTE,
    logDays: settings.PROOFLINE_LOG_RETENTION_DAYS,
    cacheDays: settings.PROOFLINE_CACHE_RETENTION_DAYS,
  };
}
