import { GATEWAY_PORT } from "../session";
import { portOf, type Registries } from "./registries";

export const PROXY_PORT = 4142;

const PROXY_URL = `http://127.0.0.1:${PROXY_PORT}`;
/** The model gateway and a project's own test servers are on the sandbox's loopback. */
const LOOPBACK = "localhost,127.0.0.1,::1";
const FIRST_UNPRIVILEGED_PORT = 1024;
const NPMRC = "/etc/npmrc";
const CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";

export const PROXY_VARIABLES = {
  HTTP_PROXY: PROXY_URL,
  HTTPS_PROXY: PROXY_URL,
  NO_PROXY: LOOPBACK,
  http_proxy: PROXY_URL,
  https_proxy: PROXY_URL,
  no_proxy: LOOPBACK,
  SSL_CERT_FILE: CERTIFICATES,
  NPM_CONFIG_GLOBALCONFIG: NPMRC,
};

/** Tools go straight to loopback, so a mirror on the host's gets the same port on the sandbox's, where that is free. */
export function mirroredInside({ addresses }: Registries): URL[] {
  const isFree = (port: number): boolean =>
    port >= FIRST_UNPRIVILEGED_PORT && ![PROXY_PORT, GATEWAY_PORT].includes(port);
  const mirrors = addresses.filter((url) => LOOPBACK.split(",").includes(url.hostname) && isFree(portOf(url)));
  return [...new Map(mirrors.map((url) => [portOf(url), url])).values()];
}

/** The weakest layer of each tool's settings, so that a project's own still count. */
export function registryFiles({ npm, pip, certificates }: Registries): Record<string, string> {
  const quiet = { audit: "false", fund: "false", "update-notifier": "false" };
  return {
    [CERTIFICATES]: certificates,
    [NPMRC]: lines({ ...npm, ...quiet, cafile: CERTIFICATES }),
    "/etc/pip.conf": `[global]\n${lines({ ...pip, cert: CERTIFICATES, "disable-pip-version-check": "true" })}`,
  };
}

function lines(settings: Record<string, string>): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join("");
}
