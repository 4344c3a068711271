const NO_ROUTE =
  /\b(ENETUNREACH|EAI_AGAIN|UnknownHostException)\b|Network is unreachable|Could not resolve host|Temporary failure in name resolution/i;

/** For the output of a command that failed. A sandbox has no route and no resolver, so such a connection fails at once. */
export function directConnectionHint(output: string): string | null {
  return NO_ROUTE.test(output)
    ? "A sandbox has no direct connection to any host. Have the program use the proxy in $HTTPS_PROXY, which needs no password, and allow the host in the project's environment."
    : null;
}
