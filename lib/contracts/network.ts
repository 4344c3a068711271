import { z } from "zod";

export const MAX_ALLOWED_HOSTS = 100;
export const MAX_PRIVATE_REGISTRIES = 10;

/** Each ecosystem's usual downloads. The registries in the operator's npm and pip settings need no preset. */
export const PRESETS = {
  node: { label: "Node headers", hosts: ["nodejs.org"] },
  github: {
    label: "GitHub downloads",
    hosts: [
      "github.com",
      "codeload.github.com",
      "objects.githubusercontent.com",
      "release-assets.githubusercontent.com",
      "raw.githubusercontent.com",
    ],
  },
  python: { label: "Python", hosts: ["pypi.org", "files.pythonhosted.org"] },
  go: { label: "Go", hosts: ["proxy.golang.org", "sum.golang.org"] },
  rust: { label: "Rust", hosts: ["index.crates.io", "static.crates.io", "static.rust-lang.org"] },
  java: {
    label: "Maven and Gradle",
    hosts: [
      "repo.maven.apache.org",
      "repo1.maven.org",
      "services.gradle.org",
      "plugins.gradle.org",
      "plugins-artifacts.gradle.org",
    ],
  },
  ruby: { label: "Ruby", hosts: ["rubygems.org", "index.rubygems.org"] },
  browsers: {
    label: "Playwright and Cypress",
    hosts: ["cdn.playwright.dev", "playwright.download.prss.microsoft.com", "download.cypress.io", "cdn.cypress.io"],
  },
  prisma: { label: "Prisma engines", hosts: ["binaries.prisma.sh"] },
} satisfies Record<string, { label: string; hosts: string[] }>;
export type Preset = keyof typeof PRESETS;

export const presetSchema = z.enum(Object.keys(PRESETS) as [Preset, ...Preset[]]);

const HOST = /^(\*\.(?=[^.]+\.[a-z]))?([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:[1-9]\d{0,4})?$/;

/** Without a port it stands for 443 and 80. `*.example.com` takes in every name below, and not example.com itself. */
export const allowedHostSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(260)
  .refine(
    (host) => HOST.test(host) && URL.canParse(`http://${host.replace("*.", "")}`),
    "Give a host without a scheme or a path, such as downloads.example.com, example.com:8443 or *.example.com.",
  );

/** Each list replaces the stored one. What is left out stays as it is. */
export const networkChangeSchema = z.object({
  hosts: z
    .array(allowedHostSchema)
    .max(MAX_ALLOWED_HOSTS, `A project can allow ${MAX_ALLOWED_HOSTS} hosts at most.`)
    .optional(),
  presets: z.array(presetSchema).max(presetSchema.options.length).optional(),
});
export type NetworkChange = z.infer<typeof networkChangeSchema>;

export const newRegistrySchema = z.object({
  url: z
    .url({ protocol: /^https?$/, error: "Give the registry's address, such as https://npm.example.com/." })
    .max(500),
  /** For a repository whose own `.npmrc` does not send the scope there. */
  scope: z
    .string()
    .trim()
    .max(200)
    .regex(/^@[a-z\d][\w.-]*$/, "Give a scope such as @acme.")
    .optional(),
  token: z
    .string()
    .trim()
    .max(8000)
    .regex(/^[!-~]+$/, "Give the token alone, without spaces."),
});
export type NewRegistry = z.infer<typeof newRegistrySchema>;

export const registryViewSchema = z.object({
  id: z.string(),
  url: z.string(),
  scope: z.string().nullable(),
  updatedAt: z.iso.datetime(),
});
export type RegistryView = z.infer<typeof registryViewSchema>;

export const networkViewSchema = z.object({
  hosts: z.array(z.string()),
  presets: z.array(presetSchema),
  registries: z.array(registryViewSchema),
});
export type NetworkView = z.infer<typeof networkViewSchema>;

/** A host that a session could not use. */
export const denialSchema = z.object({
  /** With its port, unless that is 443 or 80. */
  host: z.string(),
  /** `private`: only the operator can allow it. `token`: a registry answered 401. */
  cause: z.enum(["not_allowed", "private", "token"]),
});
export type Denial = z.infer<typeof denialSchema>;

export const ALLOW_AND_RETRY = "Allow and retry";
