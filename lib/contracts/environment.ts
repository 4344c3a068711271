import { z } from "zod";
import { checkKindSchema } from "./words";

const MAX_SETUP_LENGTH = 20_000;
export const MAX_SERVICES = 8;
export const MAX_VARIABLES = 100;
const MAX_VALUE_LENGTH = 32_000;
/** Hiding a shorter value wherever it occurs would ruin the output. */
export const SHORTEST_SECRET = 6;

/** In the order in which they are installed: a package manager needs its Node. */
export const toolSchema = z.enum([
  "node",
  "npm",
  "pnpm",
  "yarn",
  "bun",
  "deno",
  "python",
  "go",
  "rust",
  "java",
  "ruby",
  "postgres",
  "redis",
]);
export type Tool = z.infer<typeof toolSchema>;

export const TOOL_NAMES: Record<Tool, string> = {
  node: "Node",
  npm: "npm",
  pnpm: "pnpm",
  yarn: "Yarn",
  bun: "Bun",
  deno: "Deno",
  python: "Python",
  go: "Go",
  rust: "Rust",
  java: "Java",
  ruby: "Ruby",
  postgres: "Postgres",
  redis: "Redis",
};

/** In a version's place: whatever the repository asks for, nothing is installed. */
export const NO_TOOLCHAIN = "none";

/** A version or a range as npm writes them, such as `22`, `3.12.4` or `>=1.22 <2`. */
const versionSchema = z.string().trim().min(1).max(100);

const textSchema = (max: number) =>
  z
    .string()
    .max(max)
    .refine((text) => text.isWellFormed() && !text.includes("\0"), "Give plain text.");
const commandSchema = textSchema(4000).trim().min(1, "Give a command.");

export const builtInServiceSchema = z.enum(["postgres", "redis"]);
export type BuiltInService = z.infer<typeof builtInServiceSchema>;

export const SERVICE_PORTS: Record<BuiltInService, number> = { postgres: 5432, redis: 6379 };
/** Proofline's own ports in a sandbox. */
const RESERVED_PORTS = { from: 4140, to: 4149 };

const ownServiceSchema = z.object({
  name: z.string().regex(/^[\w.-]{1,40}$/, "Name a service with letters, digits, dots and dashes."),
  command: commandSchema,
  port: z
    .number()
    .int()
    .min(1024, "A service's port must be 1024 or above.")
    .max(65_535)
    .refine(
      (port) => port < RESERVED_PORTS.from || port > RESERVED_PORTS.to,
      `Ports ${RESERVED_PORTS.from} to ${RESERVED_PORTS.to} are Proofline's own.`,
    ),
});
export type OwnService = z.infer<typeof ownServiceSchema>;
export type Service = BuiltInService | OwnService;

export const nameOfService = (service: Service): string =>
  typeof service === "string" ? TOOL_NAMES[service] : service.name;
const portOfService = (service: Service): number =>
  typeof service === "string" ? SERVICE_PORTS[service] : service.port;

const servicesSchema = z
  .array(
    z.union([builtInServiceSchema, ownServiceSchema], 'A service is "postgres", "redis" or {name, command, port}.'),
  )
  .max(MAX_SERVICES)
  .refine((all) => new Set(all.map(portOfService)).size === all.length, "Two services have the same port.");

const namedCheckSchema = z.object({
  kind: checkKindSchema.refine((kind): boolean => kind !== "install", "An install cannot be left out."),
  command: commandSchema,
  directory: textSchema(500).default(""),
});
export type NamedCheck = z.infer<typeof namedCheckSchema>;

export const environmentSettingsSchema = z.object({
  /** Each outranks what the repository asks for. */
  toolchains: z.partialRecord(toolSchema, versionSchema),
  /** Null: there is one if the repository's dependencies suggest it. */
  browser: z.boolean().nullable(),
  /** Runs once, when the environment is built. */
  setup: textSchema(MAX_SETUP_LENGTH),
  services: servicesSchema,
  /** Runs in every session that builds or checks, after the install: migrations and code generation. */
  prepare: textSchema(4000).trim(),
  /** Checks that need Docker, and are not run. */
  leftOut: z.array(namedCheckSchema).max(20),
});
export type EnvironmentSettings = z.infer<typeof environmentSettingsSchema>;

export const DEFAULT_ENVIRONMENT: EnvironmentSettings = {
  toolchains: {},
  browser: null,
  setup: "",
  services: [],
  prepare: "",
  leftOut: [],
};

/** `agent`: one that can change files. `app`: the running app, in a preview or under the tester. */
export const sessionKindSchema = z.enum(["setup", "agent", "check", "app"]);
export type SessionKind = z.infer<typeof sessionKindSchema>;

const variableSchema = z.object({
  /** A `file` is written into the checkout, and its name is its path there. */
  type: z.enum(["variable", "file"]).default("variable"),
  name: z.string().min(1, "Give a name.").max(200),
  value: textSchema(MAX_VALUE_LENGTH),
  /** It is never shown again, and is redacted from all output. */
  secret: z.boolean().default(true),
  sessions: z.array(sessionKindSchema).min(1, "Choose at least one kind of session.").max(4),
});
export type Variable = z.infer<typeof variableSchema>;

/** Without `value`, the one that it has stays. */
export const variableChangeSchema = variableSchema.partial({ value: true });
export type VariableChange = z.infer<typeof variableChangeSchema>;

export const variableKeySchema = variableSchema.pick({ type: true, name: true });
export type VariableKey = z.infer<typeof variableKeySchema>;

/** `value` is null for a secret, and for one that is `unreadable`: the server's encryption key has changed since. */
const variableViewSchema = variableSchema.extend({ value: z.string().nullable(), unreadable: z.boolean() });
export type VariableView = z.infer<typeof variableViewSchema>;

export const pinSchema = z.object({
  tool: toolSchema,
  version: z.string(),
  /** The file that asks for it. */
  source: z.string(),
});
export type Pin = z.infer<typeof pinSchema>;

export const suggestionSchema = z.object({
  /** As the repository calls it. */
  name: z.string(),
  /** Null: Proofline has no such service of its own, so it needs a command. */
  service: builtInServiceSchema.nullable(),
  port: z.number().nullable(),
  sources: z.array(z.string()),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

export const buildViewSchema = z.object({
  status: z.enum(["building", "built", "failed"]),
  /** The one under way, or the one that failed. */
  step: z.string(),
  log: z.string(),
  /** By the tool's name. */
  versions: z.record(z.string(), z.string()),
  startedAt: z.iso.datetime(),
});
export type BuildView = z.infer<typeof buildViewSchema>;

export const environmentViewSchema = z.object({
  settings: environmentSettingsSchema,
  variables: z.array(variableViewSchema),
  /** What the default branch asks for. */
  pins: z.array(pinSchema),
  /** The dependency that needs a browser. */
  browserFor: z.string().nullable(),
  suggestions: z.array(suggestionSchema),
  needDocker: z.array(namedCheckSchema),
});
export type EnvironmentView = z.infer<typeof environmentViewSchema>;

/** `afresh`: even if there is a build with the same inputs. */
export const buildRequestSchema = z.object({ afresh: z.boolean().default(false) });
export type BuildRequest = z.infer<typeof buildRequestSchema>;

export const buildStatusSchema = z.object({
  /** The one that was last worked on or used, whoever started it. */
  build: buildViewSchema.nullable(),
  /** What a person last asked for, which may have had nothing to build. `advice` is Markdown. */
  request: z
    .object({
      status: z.enum(["live", "passed", "failed"]),
      summary: z.string().nullable(),
      advice: z.string().nullable(),
    })
    .nullable(),
});
export type BuildStatus = z.infer<typeof buildStatusSchema>;
