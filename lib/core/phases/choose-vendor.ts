import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import { taskOf } from "../lookup";
import { usableVendors } from "../recovery/breaker";
import type { Attempt, RunState } from "../state";
import type { Step } from "../step";
import { strongest } from "../tasks/tiers";
import { type Duty, dutyOf, type PhaseAgent, type WantedAgent } from "./agent";

export function chooseAgent(step: Step, wanted: WantedAgent, attempt: Attempt | undefined): PhaseAgent {
  const duty = dutyOf(wanted);
  const withKey = vendorSchema.options.filter((vendor) => step.settings.vendors.includes(vendor));
  const among = (vendors: Vendor[]): Vendor | undefined =>
    vendors.find((vendor) => vendor === wanted.vendor) ?? chooseVendor(step, duty, authorsOf(step, attempt), vendors);

  // With every vendor out, or no key left at all, the phase itself finds that out and says so.
  const vendor = among(usableVendors(step)) ?? among(withKey) ?? step.run.vendors.executor ?? "anthropic";
  return { role: wanted.role, duty, tier: strongest(wanted.tier, step.settings.lowestTier), vendor, handovers: 0 };
}

/** The best of `vendors`. A run's own `vendors` are first choices, which give way only to keep reviews independent. */
export function chooseVendor({ run }: RunState, duty: Duty, authors: Vendor[], vendors: Vendor[]): Vendor | undefined {
  const { executor, reviewer } = run.vendors;
  const others = vendors.filter((vendor) => !authors.includes(vendor));

  const preferred =
    duty === "judges"
      ? // If all are authors, the earliest has least to do with the work as it now is.
        [reviewer && (reviewer === executor || others.includes(reviewer)) && reviewer, ...others, reviewer, ...authors]
      : // Staying with the latest author leaves more vendors free to review.
        [...(duty === "writes" ? authors.toReversed() : []), executor, ...vendors.filter((it) => it !== reviewer)];
  return preferred.find((vendor): vendor is Vendor => vendors.some((it) => it === vendor)) ?? vendors[0];
}

export function authorsOf(state: RunState, attempt: Attempt | undefined): Vendor[] {
  return attempt ? taskOf(state, attempt).authors : [];
}
