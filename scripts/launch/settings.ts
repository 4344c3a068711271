import { isIP, isIPv6 } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { tuningSchema } from "@/lib/platform/config";
import type { Environment } from "../services/child";
import { isRoot } from "../support/programs";
import { Refusal } from "../support/refusal";

const PORT = "must be a number from 1 to 65535";

const settingsSchema = tuningSchema.extend({
  PORT: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65_535, PORT).default(3000),
  PROOFLINE_HOST: z.string().refine(isHost, "must be an address to listen on, such as 0.0.0.0").default("127.0.0.1"),
  PROOFLINE_URL: z.string().refine(isOrigin, "must be an address with no path, such as https://example.com").optional(),
  PROOFLINE_DATA_DIR: z.string().optional(),
  DATABASE_URL: serverUrl(/^postgres(ql)?:\/\//, "postgresql://user:password@host:5432/database"),
  REDIS_URL: serverUrl(/^rediss?:\/\//, "redis://:password@host:6379"),
});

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
  dataDir: string;
  databaseUrl?: string;
  redisUrl?: string;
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

  const { PORT, PROOFLINE_HOST, PROOFLINE_URL, PROOFLINE_DATA_DIR, DATABASE_URL, REDIS_URL, ...tuning } = data;
  const localUrl = new URL(`http://${reachableAt(PROOFLINE_HOST)}:${PORT}`).origin;
  return {
    host: PROOFLINE_HOST,
    port: PORT,
    url: new URL(PROOFLINE_URL ?? localUrl).origin,
    localUrl,
    dataDir: resolve(PROOFLINE_DATA_DIR ?? defaultDataDir(environment)),
    databaseUrl: DATABASE_URL,
    redisUrl: REDIS_URL,
    tuning: Object.fromEntries(Object.entries(tuning).map(([name, value]) => [name, String(value)])),
  };
}

function refuseHalfGroups(environment: Environment): void {
  for (const group of SET_TOGETHER) {
    const given = group.find((name) => environment[name]);
    const missing = group.find((name) => !environment[name]);
    if (given && missing) throw new Refusal(`${missing} must be set too, because ${given} is.`);
  }
}

/** Root's home is closed to the users that Postgres and the sandboxes run as. */
function defaultDataDir({ XDG_DATA_HOME }: Environment): string {
  return join(isRoot ? "/var/lib" : XDG_DATA_HOME || join(homedir(), ".local/share"), "proofline");
}

function reachableAt(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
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
