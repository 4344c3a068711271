import { newSecret } from "../launch/secrets";

const NAMES = [
  "PROOFLINE_ENCRYPTION_KEY",
  "PROOFLINE_SIGN_IN_SECRET",
  "PROOFLINE_METRICS_TOKEN",
  "POSTGRES_PASSWORD",
  "REDIS_PASSWORD",
];

/** Prints new secrets in the form of an environment file. */
export function main(): Promise<void> {
  for (const name of NAMES) console.log(`${name}=${newSecret()}`);
  return Promise.resolve();
}
