import { isAppError } from "@/lib/contracts/errors";

const CAUSES: [code: RegExp, words: string][] = [
  [/timeout|timedout/i, "did not answer in time"],
  [/ENOTFOUND|EAI_AGAIN/, "is not a known name"],
  [/ECONNREFUSED/, "refused the connection"],
  [/CERT|SIGNATURE/, "has a certificate that this server does not trust"],
];

/** Why a request got no answer. Only the host is named, since the rest of an address may be a secret. */
export function whyUnreachable(url: string, error: unknown): string {
  if (isAppError(error)) return error.message;
  const { name, code } = error as NodeJS.ErrnoException;
  const [, words = "could not be reached"] = CAUSES.find(([pattern]) => pattern.test(`${name} ${code}`)) ?? [];
  return `${new URL(url).host} ${words}.`;
}
