import { AppError } from "@/lib/contracts/errors";
import { refusePrivateLiteral } from "@/lib/platform/address-guard";

/** The address as it is stored, ready for a vendor's path. Where a name leads is checked at each connection. */
export function acceptBaseUrl(address: string): string {
  const url = new URL(address);
  if (url.username || url.password) {
    throw new AppError("invalid", "Leave the user name and password out of the base URL: every member can read it.");
  }
  if (url.search || url.hash) {
    throw new AppError(
      "invalid",
      "The base URL cannot have a query or a fragment: the vendor's path is appended to it.",
    );
  }
  refusePrivateLiteral(url.hostname);
  return url.origin + url.pathname.replace(/\/+$/, "");
}
