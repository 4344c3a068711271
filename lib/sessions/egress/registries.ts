import { readFile } from "node:fs/promises";
import { rootCertificates } from "node:tls";
import { condaChannels, npmSettings, pipSettings, type Environment, type Settings } from "./tool-settings";
import { singleton } from "@/lib/platform/singleton";

const PUBLIC_PIP_INDEX = "https://pypi.org/simple";
/** The public index links to its files on this host. */
const PUBLIC_PIP_FILES = "https://files.pythonhosted.org";
const SYSTEM_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Where the operator's own npm and pip install from. Only a proxy's address may hold a credential, and it stays on the host. */
export interface Registries {
  addresses: URL[];
  /** For each allowed `host:port`, the operator's proxy that leads there, or null to connect directly. */
  routes: Map<string, URL | null>;
  /** The operator's proxy that leads to any other address. */
  proxyTo(url: URL): URL | null;
  /** The channel, where micromamba finds it. Null without micromamba. */
  condaForge: string | null;
  npm: Record<string, string>;
  pip: Record<string, string>;
  certificates: string;
}

const known = singleton<{ registries?: Promise<Registries> }>("registries", () => ({}));

/** The tools take a moment to answer, so they are asked once. */
export function operatorRegistries(): Promise<Registries> {
  return (known().registries ??= readRegistries(process.env).catch((error: unknown) => {
    known().registries = undefined;
    throw error;
  }));
}

export async function readRegistries(environment: Environment): Promise<Registries> {
  const [npm, pip, channels] = await Promise.all([
    npmSettings(environment),
    pipSettings(environment),
    condaChannels(environment),
  ]);
  const npmRegistries = Object.entries(npm).flatMap(([key, value]) =>
    /^(@[^\s:]+:)?registry$/.test(key) ? webAddresses(value).map((url) => ({ key, url })) : [],
  );
  const index = pip ? webAddresses(pip["index-url"] ?? PUBLIC_PIP_INDEX) : [];
  const extraIndexes = webAddresses(pip?.["extra-index-url"]);
  const links = webAddresses(pip?.["find-links"]);
  const pipUrls = [...index, ...extraIndexes, ...links];
  if (pipUrls.some(({ host }) => host === new URL(PUBLIC_PIP_INDEX).host)) pipUrls.push(new URL(PUBLIC_PIP_FILES));

  const npmProxy = { proxy: npm["https-proxy"] ?? npm.proxy, except: npm.noproxy };
  return {
    addresses: [...pipUrls, ...npmRegistries.map(({ url }) => url)],
    routes: new Map([
      ...pipUrls.map((url) => route(url, { proxy: pip?.proxy }, environment)),
      ...npmRegistries.map(({ url }) => route(url, npmProxy, environment)),
    ]),
    proxyTo: (url) => route(url, {}, environment)[1],
    condaForge: webAddresses(channels.join(" "))[0]?.href.replace(/\/[^/]+$/, "") ?? null,
    npm: present({
      ...Object.fromEntries(npmRegistries.map(({ key, url }) => [key, url.href])),
      "strict-ssl": npm["strict-ssl"],
    }),
    pip: present({
      "index-url": index.join(" "),
      "extra-index-url": extraIndexes.join(" "),
      "find-links": links.join(" "),
      "trusted-host": pip?.["trusted-host"],
    }),
    certificates: await certificates(npm, pip, environment),
  };
}

export function authorityOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** The http and https addresses in a list, without their credentials. */
function webAddresses(list = ""): URL[] {
  const urls = list.split(/\s+/).flatMap((item) => (/^https?:/i.test(item) && URL.canParse(item) ? new URL(item) : []));
  return urls.map((url) => new URL(url.origin + url.pathname));
}

function route(url: URL, own: { proxy?: string; except?: string }, environment: Environment): [string, URL | null] {
  const variable = (name: string): string | undefined => environment[name] || environment[name.toUpperCase()];
  const proxy = (own.proxy !== "false" && own.proxy) || variable(`${url.protocol.slice(0, -1)}_proxy`);
  const exempt = (own.except || variable("no_proxy") || "").split(/[\s,]+/).some((entry) => exempts(entry, url));
  return [authorityOf(url), !proxy || exempt ? null : new URL(proxy.includes("://") ? proxy : `http://${proxy}`)];
}

function exempts(entry: string, url: URL): boolean {
  const domain = entry.toLowerCase().replace(/^\*?\./, "");
  return entry === "*" || [url.hostname, authorityOf(url)].some((name) => `.${name}`.endsWith(`.${domain}`));
}

function present(settings: Settings): Record<string, string> {
  return Object.fromEntries(Object.entries(settings).flatMap(([key, value]) => (value ? [[key, value]] : [])));
}

/** Certificates alone are taken from each file, since one may hold a private key as well. */
async function certificates(npm: Settings, pip: Settings | null, environment: Environment): Promise<string> {
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE, REQUESTS_CA_BUNDLE } = environment;
  const paths = new Set([
    SYSTEM_CERTIFICATES,
    npm.cafile,
    pip?.cert,
    NODE_EXTRA_CA_CERTS,
    SSL_CERT_FILE,
    REQUESTS_CA_BUNDLE,
  ]);
  const files = await Promise.all([...paths].map(async (path) => (path ? readFile(path, "utf8").catch(() => "") : "")));
  const found = certificatesIn([...files, npm.ca].join("\n"));
  return `${[...new Set([...found, ...rootCertificates])].join("\n")}\n`;
}

export function certificatesIn(text: string): string[] {
  return text.match(CERTIFICATE) ?? [];
}
