import type { Tier } from "@/lib/contracts/words";

export const TIERS: Record<Tier, { label: string; use: string }> = {
  fast: { label: "Fast", use: "Single files and additions" },
  standard: { label: "Standard", use: "Most work" },
  strong: { label: "Strong", use: "Complex tasks and hard retries" },
};
