import { isIP, isIPv6 } from "node:net";
import { homedir, hostname } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { keySchema, portSchema, secretSchema, tuningSchema } from "@/lib/platform/config";
import type { Environment } from "../services/child";
import { isRoot } from "../support/programs";
import { Refusal } from "../support/refusal";

const launcherSchema = z.object({
  PORT: portSchema.default(3000),
  PROOFLINE_HOST: z.string().refine(isHost, "must be an address to listen on, such as 0.0.0.0").default("127.0.0.1"),
  PROOFLINE_WORKER_HOST: z.string().refine(isHost, "must be a host name or an address, with no port").optional(),
  PROOFLINE_URL: z.string().refine(isOrigin, "must be an address with no path, such as https://example.com").optional(),
  PROOFLINE_DATA_DIR: z.string().optional(),
  PROOFLINE_REPOSITORY_DIR: z.string().optional(),
  DATABASE_URL: serverUrl(/^postgres(ql)?:\/\//, "postgresql://user:password@host:5432/database"),
  REDIS_URL: serverUrl(/^rediss?:\/\//, "redis://:password@host:6379"),
  PROOFLINE_ENCRYPTION_KEY: keySchema.optional(),
  PROOFLINE_FALLBACK_ENCRYPTION_KEY: keySchema.optional(),
  PROOFLINE_SIGN_IN_SECRET: secretSchema.optional(),
});

const settingsSchema = tuningSchema.extend(launcherSchema.shape);

const EVERY_INTERFACE = ["0.0.0.0", "::"];

/** Half of a group would quietly do nothing. */
const SET_TOGETHER = [
  ["SMTP_URL", "PROOFLINE_MAIL_FROM"],
  ["PROOFLINE_GITHUB_CLIENT_ID", "PROOFLINE_GITHUB_CLIENT_SECRET"],
  ["PROOFLINE_OIDC_ISSUER", "PROOFLINE_OIDC_CLIENT_ID", "PROOFLINE_OIDC_CLIENT_SECRET"],
];

export interface Settings {
  host: string;
  port: number;
  /** The public address. */
  url: string;
  /** Where this machine reaches the web app, whatever stands in front of it. */
  localUrl: string;
  /** Where other machines reach this one. */
  workerHost: string;
  dataDir: string;
  repositoryDir: string;
  databaseUrl?: string;
  redisUrl?: string;
  /** These three overrule the data folder's own. */
  encryptionKey?: string;
  fallbackEncryptionKey?: string;
  signInSecret?: string;
  tuning: Environment;
}

/** A refusal names the setting and never repeats its value, which may hold a password. */
export function readSettings(environment: Environment): Settings {
  const nonEmpty = Object.entries(environment).filter(([, value]) => value);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(nonEmpty));
  if (error) {
    const lines = new Set(error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`));
    throw new Refusal([...lines].join("\n"));
  }
  refuseHalfGroups(environment);

  const { PORT: port, PROOFLINE_HOST: host } = data;
  const localUrl = new URL(`http://${reachableAt(host)}:${port}`).origin;
  const dataDir = resolve(data.PROOFLINE_DATA_DIR ?? defaultDataDir(environment));
  const tuning = Object.entries(data).filter(([name]) => !(name in launcherSchema.shape));
  return {
    host,
    port,
    url: new URL(data.PROOFLINE_URL ?? localUrl).origin,
    localUrl,
    workerHost: data.PROOFLINE_WORKER_HOST ?? (EVERY_INTERFACE.includes(host) ? hostname() : host),
    dataDir,
    repositoryDir: resolve(data.PROOFLINE_REPOSITORY_DIR ?? join(dataDir, "repositories")),
    databaseUrl: data.DATABASE_URL,
    redisUrl: data.REDIS_URL,
    encryptionKey: data.PROOFLINE_ENCRYPTION_KEY,
    fallbackEncryptionKey: data.PROOFLINE_FALLBACK_ENCRYPTION_KEY,
    signInSecret: data.PROOFLINE_SIGN_IN_SECRET,
    tuning: Object.fromEntries(tuning.map(([name, value]) => [name, String(value)])),
  };
}

function refuseHalfGroups(environment: Environment): void {
  for (const group of SET_TOGETHER) {
    const given = group.find((name) => environment[name]);
    const missing = group.find((name) => !environment[name]);
    if (given && missing) throw new Refusal(`${missing} must be set too, because ${given} is.`);
  }
  if (environment.PROOFLINE_FALLBACK_ENCRYPTION_KEY && !environment.PROOFLINE_ENCRYPTION_KEY) {
    throw new Refusal("PROOFLINE_ENCRYPTION_KEY must be set too, because PROOFLINE_FALLBACK_ENCRYPTION_KEY is.");
  }
}

/** Root's home is closed to the users that Postgres and the sandboxes run as. */
function defaultDataDir({ XDG_DATA_HOME }: Environment): string {
  return join(isRoot ? "/var/lib" : XDG_DATA_HOME || join(homedir(), ".local/share"), "proofline");
}

function reachableAt(host: string): string {
  if (EVERY_INTERFACE.includes(host)) return "127.0.0.1";
  return isIPv6(host) ? `[${host}]` : host;
}

function isHost(text: string): boolean {
  return (isIP(text) !== 0 || /^[\w.-]+$/.test(text)) && URL.canParse(`http://${reachableAt(text)}`);
}

function isOrigin(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const { href, origin } = new URL(text);
  return href === `${origin}/`;
}

function serverUrl(scheme: RegExp, example: string): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .refine((text) => scheme.test(text) && URL.canParse(text), `must look like ${example}`)
    .optional();
}
