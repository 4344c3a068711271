import type { Denial } from "@/lib/contracts/network";

export interface PrivateRegistry {
  /** Ends with a slash. */
  url: string;
  scope: string | null;
  /** Stays on the host. */
  token: string | null;
}

/** What a project adds to the operator's registries. */
export interface Network {
  hosts: string[];
  privateRegistries: PrivateRegistry[];
  /** Whether conda-forge can be reached, as an environment's build needs. */
  conda: boolean;
  /** Told once in each launch about each host. */
  onDenied(denial: Denial): void;
}

export const REGISTRIES_ONLY: Network = { hosts: [], privateRegistries: [], conda: false, onDenied: () => undefined };
