import { type LineUp, type Part, partSchema } from "@/lib/contracts/crew";
import { type Vendor, vendorSchema } from "@/lib/contracts/words";
import type { Absence } from "./state";

/** Who takes each part, and who inherits it. Tests stay away from the implementation's vendor for as long as they can. */
const HEIRS: Record<Part, [Vendor, ...Vendor[]]> = {
  design: ["google", "anthropic", "openai"],
  implementation: ["anthropic", "openai", "google"],
  tests: ["openai", "google", "anthropic"],
};

export function presentVendors(absent: Absence[]): Vendor[] {
  return vendorSchema.options.filter((vendor) => !absent.some((absence) => absence.vendor === vendor));
}

export function lineUpOf(absent: Absence[]): { name: LineUp; why: string } {
  const [first, second] = absent;
  if (!first) return { name: "all", why: "Every vendor is ready." };
  return { name: second ? "one_vendor" : `without_${first.vendor}`, why: absent.map(({ why }) => why).join(" ") };
}

/** `executor`, the run's first choice for writing code, changes places with the implementation's usual vendor. */
export function vendorFor(part: Part, present: Vendor[], executor: Vendor | undefined): Vendor {
  const [usual] = HEIRS.implementation;
  const order = HEIRS[part].map((vendor) => {
    if (vendor === usual) return executor ?? usual;
    return vendor === executor ? usual : vendor;
  });
  return order.find((vendor) => present.includes(vendor)) ?? HEIRS[part][0];
}

export const PARTS = partSchema.options;
