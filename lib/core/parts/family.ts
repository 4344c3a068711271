import type { Decomposition, Grouping } from "@/lib/contracts/answers/parts";
import type { SplitMode } from "@/lib/contracts/briefs";
import type { Amendment, Interview } from "@/lib/contracts/intake";
import type { ManifestView, PartStatus, PartView } from "@/lib/contracts/parts";
import type { Verdict } from "@/lib/contracts/words";

/** A run is a parent, a child, or neither. */
export interface Family {
  splitMode: SplitMode;
  manifest: Manifest | null;
  parent: Parent | null;
}

/** It holds no text of the brief, which may be megabytes long: only the numbers of its sections. */
export interface Manifest extends Omit<ManifestView, "parts"> {
  parts: Part[];
  /** In characters. The first is that of section 1. */
  sectionLengths: number[];
  /** From the interviews of all parts so far. */
  answered: Interview["answered"];
}

export interface Part extends Omit<PartView, "heldBackBy" | "usage"> {
  /** How many runs it has had. */
  runs: number;
  /** How often its run has been given the turn. */
  turns: number;
  /** How many parts had been delivered when its run began. */
  follows: number;
  /** Set while it is `finished`. */
  result: PartResult | null;
  /** What its checks and code agreed on, for later parts to build on. */
  interface: string | null;
}

export type PartOutline = Pick<Part, "title" | "sections" | "dependsOn">;

export interface PartResult {
  status: Extract<PartStatus, "verified" | "unverified">;
  commit: string;
  summary: string;
  interface: string | null;
  inherited: Parent["checked"];
  /** Of earlier parts' criteria. */
  retirements: Amendment[];
}

/** What a child knows of its parent. */
export interface Parent {
  runId: string;
  baseCommit: string;
  part: number;
  /** It may work while it has been given more turns than it has given back. */
  turns: number;
  turnsReturned: number;
  approvers: Manifest["approvers"];
  /** The parent's ids of the earlier parts' criteria, and how they did at its latest verification. */
  inherited: string[];
  checked: { commit: string; verdicts: Record<string, Verdict> } | null;
}

/** A section of a split brief, or a sub-brief. */
export interface Section {
  title: string;
  text: string;
}

/** `unusable` says why there is no answer. */
export type Proposal<Answer> = { answer: Answer } | { unusable: string };

export interface PartPhaseSpecs {
  group: { feedback: string | null };
  decompose: { feedback: string | null };
  /** `commit` is the part's own head, which does not hold the parent's `head`. */
  join: { part: number; head: string; commit: string; criteria: string[] };
}

export interface PartPhaseResults<Check> {
  group: Proposal<Grouping>;
  decompose: Proposal<Decomposition>;
  /** No check runs after a conflict. */
  join: { commit: string; conflicts: string[]; checks: Check[] };
}

export type PartSubject = { kind: "parts" } | { kind: "stopped_part"; part: number };
