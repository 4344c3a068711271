/** Only a preference: the server follows it when the account is a member. */
export const LAST_ORGANISATION_COOKIE = "proofline.organisation";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function rememberOrganisation(orgId: string): void {
  document.cookie = `${LAST_ORGANISATION_COOKIE}=${orgId}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
