import type { AgentRole, Tier, Vendor } from "@/lib/contracts/words";

/** A vendor that `writes` becomes an author of the task. One that `judges` is kept apart from its authors. */
export type Duty = "writes" | "judges" | "advises";

export interface PhaseAgent {
  role: AgentRole;
  duty: Duty;
  tier: Tier;
  vendor: Vendor;
  /** How often the phase has gone to another vendor. */
  handovers: number;
}

export interface WantedAgent extends Pick<PhaseAgent, "role" | "tier"> {
  /** A first choice, used while that vendor can be. */
  vendor?: Vendor;
  duty?: Duty;
}

/** A phase has just gone to another vendor. It is held, with its snapshot. */
export interface Handover {
  from: Vendor;
  to: Vendor;
  /** A sentence, such as "OpenAI is limiting requests." */
  why: string;
}

const DUTIES: Partial<Record<AgentRole, Duty>> = { executor: "writes", reviewer: "judges", security: "judges" };

export function dutyOf({ role, duty }: WantedAgent): Duty {
  return duty ?? DUTIES[role] ?? "advises";
}
