import { z } from "zod";

const COUNT = "must be a whole number, 1 or more";
const count = z.coerce.number(COUNT).int(COUNT).min(1, COUNT);

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

/** The operator's settings that reach the web app and the worker as they were given. */
export const tuningSchema = z.object({
  PROOFLINE_PRIVATE_HOSTS: z
    .string()
    .regex(/^[\w.:[\], -]*$/, "must be host names or addresses with commas between, such as 127.0.0.1,models.internal")
    .default(""),
  PROOFLINE_WORKER_SESSIONS: count.default(8),
  PROOFLINE_ORGANISATION_SESSIONS: count.default(4),
  PROOFLINE_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
});

/** `npm start` checks what the operator set, fills in the rest, and hands all of it to the web app and the worker. */
const environmentSchema = tuningSchema.extend({
  PROOFLINE_URL: z.url(),
  PROOFLINE_DATA_DIR: z.string().min(1),
  PROOFLINE_ENCRYPTION_KEY: z.string().regex(/^[0-9a-f]{64}$/i),
  NEXTAUTH_SECRET: z.string().min(32),
  DATABASE_URL: z.string().min(1),
  REDIS_URL: z.string().min(1),
});

export interface Config {
  /** The public address, without a trailing slash. */
  url: string;
  dataDir: string;
  privateHosts: string[];
  encryptionKey: Buffer;
  signInSecret: string;
  workerSessions: number;
  organisationSessions: number;
  databaseUrl: string;
  redisUrl: string;
}

let loaded: Config | undefined;

/** Read on first use, because `next build` loads modules without any settings. */
export function config(): Config {
  return (loaded ??= readConfig(process.env));
}

function readConfig(environment: NodeJS.ProcessEnv): Config {
  const settings = environmentSchema.parse(environment);
  return {
    url: new URL(settings.PROOFLINE_URL).origin,
    dataDir: settings.PROOFLINE_DATA_DIR,
    privateHosts: settings.PROOFLINE_PRIVATE_HOSTS.split(",")
      .map((host) => host.trim().toLowerCase())
      .filter(Boolean),
    encryptionKey: Buffer.from(settings.PROOFLINE_ENCRYPTION_KEY, "hex"),
    signInSecret: settings.NEXTAUTH_SECRET,
    workerSessions: settings.PROOFLINE_WORKER_SESSIONS,
    organisationSessions: settings.PROOFLINE_ORGANISATION_SESSIONS,
    databaseUrl: settings.DATABASE_URL,
    redisUrl: settings.REDIS_URL,
  };
}
