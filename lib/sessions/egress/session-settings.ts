import type { Registries } from "./registries";

export const PROXY_PORT = 4142;

const PROXY_URL = `http://127.0.0.1:${PROXY_PORT}`;
/** The model gateway and a project's own test servers are on the sandbox's loopback. */
const LOOPBACK = "localhost,127.0.0.1,::1";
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

/**
 * The weakest layer of each tool's settings, so that a project's own still count. Both tools are told to use the proxy
 * for every host, because a mirror on the host's loopback is not on the sandbox's.
 */
export function registryFiles({ npm, pip, certificates }: Registries): Record<string, string> {
  const quiet = { audit: "false", fund: "false", "update-notifier": "false" };
  return {
    [CERTIFICATES]: certificates,
    [NPMRC]: lines({ ...npm, ...quiet, cafile: CERTIFICATES, noproxy: "nothing.invalid" }),
    "/etc/pip.conf": `[global]\n${lines({ ...pip, cert: CERTIFICATES, proxy: PROXY_URL, "disable-pip-version-check": "true" })}`,
  };
}

function lines(settings: Record<string, string>): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join("");
}
