import { z } from "zod";

const COUNT = "must be a whole number, 1 or more";
const count = z.coerce.number(COUNT).int(COUNT).min(1, COUNT);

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
  PROOFLINE_ORGANISATION_SESSIONS: count.default(4),
  PROOFLINE_PREVIEW_URL: z
    .string()
    .regex(/^https?:\/\/([\w-]+\.)*[a-z][\w-]*(:\d{1,5})?\/?$/i, PREVIEW_URL)
    .refine((url) => URL.canParse(url), PREVIEW_URL)
    .optional(),
  PROOFLINE_PREVIEW_PORT: count.max(65_535, "must be a number from 1 to 65535").optional(),
  PROOFLINE_PREVIEW_IDLE_SECONDS: count.default(900),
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
  PROOFLINE_ENCRYPTION_KEY: z.string().regex(/^[0-9a-f]{64}$/i),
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
  dataDir: string;
  privateHosts: string[];
  encryptionKey: Buffer;
  signInSecret: string;
  workerSessions: number;
  organisationSessions: number;
  /** `url` null: names under localhost. `port` 0: any that is free. */
  previews: { url: string | null; host: string; port: number; idleSeconds: number };
  databaseUrl: string;
  redisUrl: string;
  /** Null: mail is written to the log. */
  smtp: { url: string; from: string } | null;
  invitationOnly: boolean;
  verificationRequired: boolean;
  github: OAuthClient | null;
  oidc: (OAuthClient & { issuer: string; name: string }) | null;
}

let loaded: Config | undefined;

/** Read on first use, because `next build` loads modules without any settings. */
export function config(): Config {
  return (loaded ??= readConfig(process.env));
}

function readConfig(environment: NodeJS.ProcessEnv): Config {
  const settings = environmentSchema.parse(environment);
  const { SMTP_URL: smtpUrl, PROOFLINE_MAIL_FROM: from, PROOFLINE_OIDC_ISSUER: issuer } = settings;
  const oidcClient = oauthClient(settings.PROOFLINE_OIDC_CLIENT_ID, settings.PROOFLINE_OIDC_CLIENT_SECRET);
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
    previews: previewSettings(settings),
    databaseUrl: settings.DATABASE_URL,
    redisUrl: settings.REDIS_URL,
    smtp: smtpUrl && from ? { url: smtpUrl, from } : null,
    invitationOnly: settings.PROOFLINE_SIGN_UP === "invitation",
    verificationRequired: settings.PROOFLINE_EMAIL_VERIFICATION === "required",
    github: oauthClient(settings.PROOFLINE_GITHUB_CLIENT_ID, settings.PROOFLINE_GITHUB_CLIENT_SECRET),
    oidc: issuer && oidcClient ? { ...oidcClient, issuer, name: settings.PROOFLINE_OIDC_NAME } : null,
  };
}

function previewSettings(settings: z.infer<typeof environmentSchema>): Config["previews"] {
  const {
    PROOFLINE_PREVIEW_URL: url,
    PROOFLINE_PREVIEW_PORT: port,
    PROOFLINE_PREVIEW_IDLE_SECONDS: idleSeconds,
  } = settings;
  if (!url) return { url: null, host: "127.0.0.1", port: port ?? 0, idleSeconds };
  return { url, host: settings.PROOFLINE_HOST, port: port ?? Number(new URL(url).port || 3001), idleSeconds };
}

function oauthClient(clientId: string | undefined, clientSecret: string | undefined): OAuthClient | null {
  return clientId && clientSecret ? { clientId, clientSecret } : null;
}
