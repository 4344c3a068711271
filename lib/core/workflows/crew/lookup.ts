import type { Part } from "@/lib/contracts/crew";
import type { Vendor } from "@/lib/contracts/words";
import type { Attempt, RunState } from "../../state";
import { presentVendors, vendorFor } from "./line-up";
import type { Crew, Member } from "./state";

export function crewOf({ id, crew }: Attempt): Crew {
  if (!crew) throw new Error(`The attempt ${id} has no crew.`);
  return crew;
}

export function memberOf(attempt: Attempt, part: Part): Member {
  const member = crewOf(attempt).members.find((other) => other.part === part);
  if (!member) throw new Error(`The crew of ${attempt.id} has nobody for the ${part}.`);
  return member;
}

/** In the line-up as it is now. */
export function takerOf({ run }: RunState, attempt: Attempt, part: Part): Vendor {
  return vendorFor(part, presentVendors(crewOf(attempt).absent ?? []), run.vendors.executor);
}
