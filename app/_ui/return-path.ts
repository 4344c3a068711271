const OWN_ORIGIN = "http://proofline.invalid";

export const signInPath = (returnTo: string): string => returning("/sign-in", returnTo);
export const signUpPath = (returnTo: string): string => returning("/sign-up", returnTo);

function returning(page: string, returnTo: string): string {
  return returnTo === "/" ? page : `${page}?${new URLSearchParams({ next: returnTo })}`;
}

/** Where to go after signing in. Anything that a browser would take to another site becomes `/`. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !next.startsWith("/") || !URL.canParse(next, OWN_ORIGIN)) return "/";
  const { origin, pathname, search } = new URL(next, OWN_ORIGIN);
  return origin === OWN_ORIGIN && !pathname.startsWith("//") ? pathname + search : "/";
}
