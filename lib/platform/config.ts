import { z } from "zod";
import { count, type Limits, limitSettings, limitsOf } from "./limit-settings";
import { singleton } from "./singleton";

const PORT = "must be a number from 1 to 65535";
export const portSchema = z.coerce.number(PORT).int(PORT).min(1, PORT).max(65_535, PORT);
export const keySchema = z.string().regex(/^[0-9a-f]{64}$/i, "must be 64 hexadecimal digits");
export const secretSchema = z.string().regex(/^\S{32,}$/, "must be 32 characters or more, with no spaces");

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const SMTP = "must look like smtps://user:password@host:465";
const PREVIEW_URL = "must be a host name with no path, such as https://preview.example.net";
const ISSUER = "must be an address, such as https://id.example.com";

/** The operator's settings that reach the web app and the worker as they were given. */
export const tuningSchema = z.object({
  PROOFLINE_PRIVATE_HOSTS: z
    .string()
    .regex(/^[\w.:[\], -]*$/, "must be host names or addresses with commas between, such as 127.0.0.1,models.internal")
    .default(""),
  PROOFLINE_WORKER_SESSIONS: count.default(8),
  PROOFLINE_DATABASE_CONNECTIONS: count.default(10),
  PROOFLINE_ORGANISATION_SESSIONS: count.default(4),
  ...limitSettings,
  PROOFLINE_PREVIEW_URL: z
    .string()
    .regex(/^https?:\/\/([\w-]+\.)*[a-z][\w-]*(:\d{1,5})?\/?$/i, PREVIEW_URL)
    .refine((url) => URL.canParse(url), PREVIEW_URL)
    .optional(),
  PROOFLINE_PREVIEW_PORT: portSchema.optional(),
  PROOFLINE_PREVIEW_IDLE_SECONDS: count.default(900),
  PROOFLINE_WORKER_PORT: portSchema.optional(),
  PROOFLINE_METRICS_TOKEN: secretSchema.optional(),
  PROOFLINE_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
  SMTP_URL: z.url({ protocol: /^smtps?$/, hostname: /./, error: SMTP }).optional(),
  PROOFLINE_MAIL_FROM: z
    .string()
    .regex(/^.*\S@\S+$/, "must be an email address, such as Proofline <proofline@example.com>")
    .optional(),
  PROOFLINE_SIGN_UP: z.enum(["open", "invitation"], "must be open or invitation").default("open"),
  PROOFLINE_EMAIL_VERIFICATION: z.enum(["optional", "required"], "must be optional or required").default("optional"),
  PROOFLINE_GITHUB_CLIENT_ID: z.string().optional(),
  PROOFLINE_GITHUB_CLIENT_SECRET: z.string().optional(),
  PROOFLINE_OIDC_ISSUER: z.url({ protocol: /^https?$/, error: ISSUER }).optional(),
  PROOFLINE_OIDC_CLIENT_ID: z.string().optional(),
  PROOFLINE_OIDC_CLIENT_SECRET: z.string().optional(),
  PROOFLINE_OIDC_NAME: z.string().default("single sign-on"),
});

/** `npm start` checks what the operator set, fills in the rest, and hands all of it to the web app and the worker. */
const environmentSchema = tuningSchema.extend({
  PROOFLINE_URL: z.url(),
  PROOFLINE_HOST: z.string().default("127.0.0.1"),
  PROOFLINE_DATA_DIR: z.string().min(1),
  PORT: portSchema.default(3000),
  PROOFLINE_ROLE: z.enum(["all", "web", "worker"]).default("all"),
  PROOFLINE_WORKER_HOST: z.string().default("127.0.0.1"),
  PROOFLINE_REPOSITORY_DIR: z.string().optional(),
  PROOFLINE_ENCRYPTION_KEY: keySchema,
  PROOFLINE_FALLBACK_ENCRYPTION_KEY: keySchema.optional(),
  NEXTAUTH_SECRET: z.string().min(32),
  DATABASE_URL: z.string().min(1),
  REDIS_URL: z.string().min(1),
});

export interface OAuthClient {
  clientId: string;
  clientSecret: string;
}

export interface Config {
  /** The public address, without a trailing slash. */
  url: string;
  /** `all`: the web app and one worker, under `npm start`. */
  role: "all" | "web" | "worker";
  host: string;
  port: number;
  /** Where the web processes reach this worker. */
  workerHost: string;
  /** For a worker's own health and metrics. */
  workerPort: number | null;
  metricsToken: string | null;
  /** This machine's own. */
  dataDir: string;
  /** Shared by all machines. */
  repositoryDir: string;
  privateHosts: string[];
  /** The first seals, and any of them opens. */
  encryptionKeys: [Buffer, ...Buffer[]];
  signInSecret: string;
  workerSessions: number;
  organisationSessions: number;
  limits: Limits;
  /** `url` null: names under localhost. `port` 0: any that is free. */
  previews: { url: string | null; host: string; port: number; idleSeconds: number };
  databaseUrl: string;
  databaseConnections: number;
  redisUrl: string;
  /** Null: mail is written to the log. */
  smtp: { url: string; from: string } | null;
  invitationOnly: boolean;
  verificationRequired: boolean;
  github: OAuthClient | null;
  oidc: (OAuthClient & { issuer: string; name: string }) | null;
}

/** Read on first use, because `next build` loads modules without any settings. */
export const config = singleton("config", () => readConfig(process.env));

function readConfig(environment: NodeJS.ProcessEnv): Config {
  const settings = environmentSchema.parse(environment);
  const { SMTP_URL: smtpUrl, PROOFLINE_MAIL_FROM: from, PROOFLINE_OIDC_ISSUER: issuer } = settings;
  const oidcClient = oauthClient(settings.PROOFLINE_OIDC_CLIENT_ID, settings.PROOFLINE_OIDC_CLIENT_SECRET);
  return {
    url: new URL(settings.PROOFLINE_URL).origin,
    role: settings.PROOFLINE_ROLE,
    host: settings.PROOFLINE_HOST,
    port: settings.PORT,
    workerHost: settings.PROOFLINE_WORKER_HOST,
    workerPort: settings.PROOFLINE_WORKER_PORT ?? null,
    metricsToken: settings.PROOFLINE_METRICS_TOKEN ?? null,
    dataDir: settings.PROOFLINE_DATA_DIR,
    repositoryDir: settings.PROOFLINE_REPOSITORY_DIR ?? `${settings.PROOFLINE_DATA_DIR}/repositories`,
    privateHosts: settings.PROOFLINE_PRIVATE_HOSTS.split(",")
      .map((host) => host.trim().toLowerCase())
      .filter(Boolean),
    encryptionKeys: encryptionKeysOf(settings.PROOFLINE_ENCRYPTION_KEY, settings.PROOFLINE_FALLBACK_ENCRYPTION_KEY),
    signInSecret: settings.NEXTAUTH_SECRET,
    workerSessions: settings.PROOFLINE_WORKER_SESSIONS,
    organisationSessions: settings.PROOFLINE_ORGANISATION_SESSIONS,
    limits: limitsOf(settings),
    previews: previewSettings(settings),
    databaseUrl: settings.DATABASE_URL,
    databaseConnections: settings.PROOFLINE_DATABASE_CONNECTIONS,
    redisUrl: settings.REDIS_URL,
    smtp: smtpUrl && from ? { url: smtpUrl, from } : null,
    invitationOnly: settings.PROOFLINE_SIGN_UP === "invitation",
    verificationRequired: settings.PROOFLINE_EMAIL_VERIFICATION === "required",
    github: oauthClient(settings.PROOFLINE_GITHUB_CLIENT_ID, settings.PROOFLINE_GITHUB_CLIENT_SECRET),
    oidc: issuer && oidcClient ? { ...oidcClient, issuer, name: settings.PROOFLINE_OIDC_NAME } : null,
  };
}

export function encryptionKeysOf(current: string, fallback: string | undefined): Config["encryptionKeys"] {
  return [Buffer.from(current, "hex"), ...(fallback ? [Buffer.from(fallback, "hex")] : [])];
}

function previewSettings(settings: z.infer<typeof environmentSchema>): Config["previews"] {
  const {
    PROOFLINE_PREVIEW_URL: url,
    PROOFLINE_PREVIEW_PORT: port,
    PROOFLINE_PREVIEW_IDLE_SECONDS: idleSeconds,
  } = settings;
  if (!url) return { url: null, host: "127.0.0.1", port: port ?? 0, idleSeconds };
  // A worker of its own is reached through the web processes, which learn its port from Redis.
  const usualPort = settings.PROOFLINE_ROLE === "worker" ? 0 : Number(new URL(url).port || 3001);
  return { url, host: settings.PROOFLINE_HOST, port: port ?? usualPort, idleSeconds };
}

function oauthClient(clientId: string | undefined, clientSecret: string | undefined): OAuthClient | null {
  return clientId && clientSecret ? { clientId, clientSecret } : null;
}
