import { AppError } from "@/lib/contracts/errors";
import { shorten } from "@/lib/core/text";
import { config } from "@/lib/platform/config";

/** Browsers name the page behind every request that is not a read. Scripts name none, and pass. */
export function refuseOtherOrigin(origin: string | null): void {
  const { url } = config();
  if (origin === null || origin === url) return;
  throw new AppError(
    "forbidden",
    `This page is at ${shorten(origin, 200)}, but Proofline's address is ${url}. ` +
      "Open that address, or start Proofline with PROOFLINE_URL set to the one that people use.",
  );
}

export function isRead({ method }: Request): boolean {
  return method === "GET" || method === "HEAD";
}

/** A browser may add its cookie to another site's request, so a change must show that it comes from our own pages. */
export function requireOwnOrigin(request: Request): void {
  if (isRead(request)) return;
  const origin = request.headers.get("origin");
  if (origin === null) {
    throw new AppError("forbidden", "A change made with a cookie needs an Origin header. In a script, use a token.");
  }
  refuseOtherOrigin(origin);
}
