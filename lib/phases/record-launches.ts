import type { AgentRole, Vendor } from "@/lib/contracts/words";
import { recordAnswer, recordLaunch } from "@/lib/engine/assignment";
import type { PhaseLease } from "@/lib/engine/leases";
import { storeRawStream } from "@/lib/engine/raw-streams";
import type { Question } from "./agents/request";
import { outlastOutage } from "@/lib/platform/database/outage";

/** Keeps each launch's prompt, raw stream and answer with its phase. */
export function recordLaunches(
  lease: PhaseLease,
  { role, vendor }: { role: AgentRole; vendor: Vendor },
): Pick<Question, "onLaunch" | "onStream" | "onAnswer"> {
  return {
    onLaunch: (launch) => recordLaunch(lease, { ...launch, role, vendor }),
    onStream: (launchId, chunks) => storeRawStream(lease.orgId, launchId, chunks),
    onAnswer: (launch) => outlastOutage(() => recordAnswer(lease, launch)),
  };
}
