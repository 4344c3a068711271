import type { BreakdownAnswer } from "@/lib/contracts/answers/crew";
import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { Assignment, CrewView, Part, SignalName } from "@/lib/contracts/crew";
import type { Vendor } from "@/lib/contracts/words";
import type { Candidate, Snapshot } from "../../work-done";

/** The crew workflow's own state. */
export interface Crew {
  stage: CrewView["stage"];
  /** The files that every agent starts from. */
  start: string;
  /** Null until the preflight has passed. */
  absent: Absence[] | null;
  interfaces: string | null;
  /** Empty until the task is broken down. */
  members: Member[];
  /** The latest, oldest first. */
  signals: { part: Part; name: SignalName; text: string; at: number }[];
  /** When a peer review begins if nothing else has asked for one. */
  reviewAt: number | null;
  /** Every agent is complete, and the peer review of exactly that work has not been weighed yet. */
  awaitsVerdict: boolean;
  /** Final reviews that sent work back, and those in a row that nobody could read. */
  rejections: number;
  unreadReviews: number;
  /** What the gate's reviewer must know about the integrator's work. */
  integrationNotes: string[];
}

export interface Absence {
  vendor: Vendor;
  /** A sentence. */
  why: string;
  /** It passed the preflight, and its provider failed. */
  isOutage?: boolean;
}

export interface Member {
  part: Part;
  vendor: Vendor;
  assignment: Assignment;
  status: CrewView["members"][number]["status"];
  /** Since it was last given something to do. */
  signalledComplete: boolean;
  /** Where its last finished session left off. */
  snapshot: Snapshot | null;
  leftOut: string[];
  /** Its own account: a claim, never evidence. For an unfinished one, why it stopped. */
  answer: ExecutorAnswer | null;
  read: Read;
  continuations: number;
  blockedAnswers: number;
  handovers: { from: Vendor; to: Vendor; at: number }[];
}

/** How many entries of the task's guidance, and of the findings for this agent, a session was given. */
export interface Read {
  guidance: number;
  findings: number;
}

export type SessionEnding =
  { type: "answered"; answer: ExecutorAnswer } | { type: "limit" | "gave_up"; detail: string };

export interface CrewSpecs {
  preflight: Record<string, never>;
  breakdown: Record<string, never>;
  crew: { part: Part; label: string; from: string; why: "begin" | "turn_limit" | "blocked" };
  combine: { commits: string[] };
  /** `merged` is git's own merge, with its markers. `from` is that, or an earlier try at resolving it. */
  integrate: { merged: string; from: string; conflicts: string[]; tries: number };
}

export interface CrewResults {
  preflight: { absent: Absence[] };
  breakdown: BreakdownAnswer;
  crew: { ending: SessionEnding; candidate: Candidate; snapshot: Snapshot; progressed: boolean; read: Read };
  combine: { candidate: Candidate; conflicts: string[] };
  integrate: {
    candidate: Candidate;
    /** Files that still hold a marker. */
    unresolved: string[];
    /** Files without a conflict that the integrator changed. They were put back as git had merged them. */
    undone: string[];
    /** Files with a conflict in which it also changed lines that had none. */
    strayed: string[];
  };
}
