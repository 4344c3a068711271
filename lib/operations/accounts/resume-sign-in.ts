import { acrossOrganisations } from "@/lib/platform/database/transactions";
import type { Actor } from "../access";

/** Null if the person's sign-ins have been ended since this one began. */
export function resumeSignIn(userId: string, sessionVersion: number): Promise<Actor | null> {
  return acrossOrganisations((tx) =>
    tx.user.findUnique({ where: { id: userId, sessionVersion }, select: { id: true, name: true } }),
  );
}
