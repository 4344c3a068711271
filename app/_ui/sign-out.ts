import { signOut } from "next-auth/react";
import { toast } from "sonner";

/** Loads `path` afresh, so that nothing of this account stays in memory. */
export function signOutTo(path: string): void {
  signOut({ callbackUrl: path }).catch(() => toast.error("You are still signed in: Proofline cannot be reached."));
}
