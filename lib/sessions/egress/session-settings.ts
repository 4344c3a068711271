import { rootCertificates } from "node:tls";
import type { SessionFile } from "../session";
import type { Authority } from "./authority";
import type { Network } from "./network";
import { NODE_PRELOAD } from "./node-preload";
import { PACKAGE_MANAGERS } from "./package-managers";
import { LOOPBACK, PROXY_PORT } from "./ports";
import { certificatesIn, type Registries } from "./registries";

const NPMRC = "/etc/npmrc";
const PRELOAD = "/etc/proofline/proxy.cjs";
const CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";
/** Node reads this file at every start, so it holds only what Node does not trust already. */
const EXTRA_CERTIFICATES = "/etc/proofline/extra-certificates.crt";

const PROXY = {
  http_proxy: `http://127.0.0.1:${PROXY_PORT}`,
  https_proxy: `http://127.0.0.1:${PROXY_PORT}`,
  no_proxy: LOOPBACK.join(","),
};

const JVM_OPTIONS = [
  ...["http", "https"].flatMap((scheme) => [`-D${scheme}.proxyHost=127.0.0.1`, `-D${scheme}.proxyPort=${PROXY_PORT}`]),
  // Maven's own client otherwise reads none of these.
  "-Daether.connector.http.useSystemProperties=true",
];

const VARIABLES = {
  ...PROXY,
  ...Object.fromEntries(Object.entries(PROXY).map(([name, value]) => [name.toUpperCase(), value])),
  NODE_OPTIONS: `--require=${PRELOAD}`,
  JAVA_TOOL_OPTIONS: JVM_OPTIONS.join(" "),
  SSL_CERT_FILE: CERTIFICATES,
  REQUESTS_CA_BUNDLE: CERTIFICATES,
  NODE_EXTRA_CA_CERTS: EXTRA_CERTIFICATES,
  NPM_CONFIG_GLOBALCONFIG: NPMRC,
  // Each report would be a refused host, and be taken for the cause of a failure.
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  SCARF_ANALYTICS: "false",
};

/** A committed `.npmrc` usually names one of these, and pnpm and Yarn cannot read it while that is unset. */
const TOKEN_STAND_INS = Object.fromEntries(
  ["NPM_TOKEN", "NPM_AUTH_TOKEN", "NODE_AUTH_TOKEN"].map((name) => [name, "added-by-the-proxy"]),
);

export interface LaunchSettings {
  variables: Record<string, string>;
  /** By their paths inside. */
  files: Record<string, string>;
  /** Files that can be run. */
  programs: Record<string, string>;
}

/** The weakest layer of each tool's settings, so that a project's own still count. */
export function launchSettings(registries: Registries, network: Network, authority: Authority | null): LaunchSettings {
  const certificates = `${registries.certificates}${authority?.certificate ?? ""}\n`;
  const pip = { ...registries.pip, cert: CERTIFICATES, "disable-pip-version-check": "true" };
  return {
    variables: { ...VARIABLES, ...(network.privateRegistries.length > 0 && TOKEN_STAND_INS) },
    files: {
      [CERTIFICATES]: certificates,
      [EXTRA_CERTIFICATES]: [unknownToNode(registries), authority?.certificate].filter(Boolean).join("\n"),
      [PRELOAD]: NODE_PRELOAD,
      [NPMRC]: npmrc(registries, network),
      "/etc/pip.conf": `[global]\n${lines(pip)}`,
    },
    programs: PACKAGE_MANAGERS,
  };
}

export function homeFiles(registries: Registries, network: Network): SessionFile[] {
  const settings = npmSettings(registries, network);
  const addresses = Object.entries(settings).filter(([key]) => key.endsWith("registry"));
  const scopes = addresses.filter(([key]) => key.startsWith("@"));
  const plain = [...addresses.map(([, url]) => url), ...network.privateRegistries.map(({ url }) => url)].filter((url) =>
    url.startsWith("http:"),
  );
  const berry = {
    npmRegistryServer: settings.registry,
    npmScopes: Object.fromEntries(
      scopes.map(([key, url]) => [key.slice(1, key.indexOf(":")), { npmRegistryServer: url }]),
    ),
    unsafeHttpWhitelist: plain.map((url) => new URL(url).hostname),
    enableTelemetry: false,
  };
  return [
    { path: ".npmrc", content: npmrc(registries, network) },
    { path: ".yarnrc", content: "disable-self-update-check true\n" },
    { path: ".yarnrc.yml", content: `${JSON.stringify(berry)}\n` },
  ];
}

function npmSettings({ npm }: Registries, { privateRegistries }: Network): Record<string, string> {
  const scopes = privateRegistries.flatMap(({ scope, url }) => (scope ? [[`${scope}:registry`, url] as const] : []));
  return { ...npm, ...Object.fromEntries(scopes) };
}

function npmrc(registries: Registries, network: Network): string {
  return lines({ ...npmSettings(registries, network), audit: "false", fund: "false", "update-notifier": "false" });
}

/** The operator's certificates are a long text, and the same for every session. */
const unknown = new WeakMap<Registries, string>();

function unknownToNode(registries: Registries): string {
  const extra = unknown.get(registries) ?? withoutNodesOwn(registries.certificates);
  unknown.set(registries, extra);
  return extra;
}

function withoutNodesOwn(certificates: string): string {
  const plain = (certificate: string): string => certificate.replace(/\s/g, "");
  const known = new Set(rootCertificates.map(plain));
  return certificatesIn(certificates)
    .filter((certificate) => !known.has(plain(certificate)))
    .join("\n");
}

function lines(settings: Record<string, string>): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join("");
}
