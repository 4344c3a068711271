import type { Vendor } from "@/lib/contracts/words";

/** Enough for any worker to continue a session. Both parts are objects in the project's repository. */
export interface Snapshot {
  /** The workspace's files. Null for a role that cannot change them. */
  commit: string | null;
  /** `summary` is what the agent said and did, for one that cannot read the conversation itself. */
  conversation: { vendor: Vendor; resumeId: string; blob: string; summary: string[] } | null;
}

/** One commit on top of its attempt's base. */
export interface Candidate {
  commit: string;
  tree: string;
  files: string[];
  leftOut: string[];
}
