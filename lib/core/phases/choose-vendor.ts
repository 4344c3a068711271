import { type AgentRole, type Vendor, vendorSchema } from "@/lib/contracts/words";
import type { RunState } from "../state";

/** `author` wrote what is to be reviewed. A run's `vendors` are first choices, used while the organisation has them. */
export function chooseVendor({ run, settings }: RunState, role: AgentRole, author: Vendor | null): Vendor {
  const available = vendorSchema.options.filter((vendor) => settings.vendors.includes(vendor));
  const reviews = role === "reviewer" || role === "security";
  const [wanted, avoided] = reviews ? [run.vendors.reviewer, author] : [run.vendors.executor, run.vendors.reviewer];

  if (wanted && available.includes(wanted)) return wanted;
  // With no key left at all, the phase itself finds that out and asks for one.
  return available.find((vendor) => vendor !== avoided) ?? available[0] ?? wanted ?? "anthropic";
}
