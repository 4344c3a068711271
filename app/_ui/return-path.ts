const OWN_ORIGIN = "http://proofline.invalid";

export function signInPath(returnTo: string): string {
  return returnTo === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: returnTo })}`;
}

/** Where to go after signing in. Anything that a browser would take to another site becomes `/`. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !next.startsWith("/") || !URL.canParse(next, OWN_ORIGIN)) return "/";
  const { origin, pathname, search } = new URL(next, OWN_ORIGIN);
  return origin === OWN_ORIGIN && !pathname.startsWith("//") ? pathname + search : "/";
}
