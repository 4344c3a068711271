const FAILURES = new Map([
  ["unauthenticated", "The provider has not verified your email address. Verify it there, or sign in with a password."],
  ["forbidden", "You have no account here, and signing up takes an invitation to your address."],
]);

/** Why a provider's sign-in came back. Anyone can write an address, so its own words are never shown. */
export function failureOf(code: unknown): string | undefined {
  if (typeof code !== "string") return undefined;
  return FAILURES.get(code) ?? "Signing in did not work. Try again; the cause is in the server’s log.";
}
