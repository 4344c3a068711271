import type { Environment } from "../services/child";

// An allowlist, so that no model key, model address or cloud credential in the operator's shell is passed on.
const INHERITED = [
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|LD_LIBRARY_PATH|NODE_OPTIONS|NO_COLOR)$/,
  /^(https?|all|no)_proxy$/i,
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|GIT_SSL_CA(INFO|PATH)|(CURL|REQUESTS)_CA_BUNDLE)$/,
  /^(npm_config|pip)_/i,
];

/** What Proofline's own processes get of the operator's variables. */
export function inheritedEnvironment(operator: Environment = process.env): Environment {
  const kept = Object.entries(operator).filter(([name]) => INHERITED.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(kept), NEXT_TELEMETRY_DISABLED: "1" };
}
