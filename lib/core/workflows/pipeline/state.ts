import type { ExecutorAnswer } from "@/lib/contracts/answers/executor";
import type { CardStatus } from "@/lib/contracts/boards";
import type { SecretFinding } from "@/lib/contracts/intake";
import type { Snapshot } from "../../work-done";

/** The pipeline workflow's own state. Outputs and diffs are objects in the repository, and only their ids are here. */
export interface Board {
  /** The snapshot for the next role: what the attempt began with, and every diff applied so far. */
  commit: string;
  /** In the order in which they were posted, so a role's come after those of the roles that it depends on. */
  cards: Card[];
  /** The roles whose condition was not met. */
  skipped: string[];
  /** An apply that waits for people. */
  proposed: Merge | null;
  log: { at: number; text: string; warning: boolean }[];
}

/** The board of an attempt that was blocked, from which the next goes on. */
export interface StoppedBoard {
  board: Board;
  /** What the task asked for then. */
  asked: string;
}

/** One instance's share of the task. With neither sections nor paths, it is the whole. */
export interface Shard {
  /** `start` and `end` are offsets in the task's `wantedText`. */
  sections: { title: string; start: number; end: number }[];
  paths: string[];
}

export interface Card extends Shard {
  role: string;
  /** The instance that claims it, such as "implementer 2". */
  name: string;
  status: CardStatus;
  retries: number;
  /** Oldest first. */
  tries: Try[];
}

export interface Try {
  phaseId: string;
  /** The snapshot that it was given. */
  from: string;
  /** Null until it has ended. */
  left: Leavings | null;
  /** Why its work was not taken as it was, and whether the next try goes on from its files. */
  setback: { why: string; keepsFiles: boolean } | null;
}

/** What a try leaves for later roles and for people. */
export interface Leavings {
  /** `output` is a blob, and `critical` lists the critical issues that it reported. Null when it gave no answer. */
  answer: (ExecutorAnswer & { output: string; critical: string | null }) | null;
  /** Null when it changed nothing, or when the change holds a secret and must stay unread. */
  diff: Diff | null;
  /** Paths that it made and that are never committed. */
  leftOut: string[];
  /** How many entries of the task's guidance it was given. */
  guidanceRead: number;
}

/** `paths` has both ends of a move. */
export interface Diff {
  from: string;
  to: string;
  paths: string[];
}

export interface RoleSpec {
  /** The card's name. */
  label: string;
  changesFiles: boolean;
}

export interface RoleResult extends Leavings {
  /** Why there is no answer. */
  failure: string | null;
  secrets: SecretFinding[];
  /** To go on from, should it have ended over a host that people can allow. Null for a role that only reads. */
  snapshot: Snapshot | null;
}

/** With no diffs, it makes the candidate once every role is through. */
export interface ApplySpec {
  label: string;
  onto: string;
  diffs: (Omit<Diff, "paths"> & { name: string })[];
}

/** Diffs merged into the attempt's commit. Nothing has moved until the core takes `result`. */
export interface Merge {
  /** `onto` with the overlays that are due, so that only the diffs lie between it and `result`. */
  before: string;
  /** One commit on top of the attempt's base. */
  result: { commit: string; tree: string; files: string[] };
  /** In the order asked. A diff with conflicts is wholly left out. */
  diffs: { name: string; conflicts: string[] }[];
}

/** The subject of the checkpoint that asks before an apply. */
export interface ApplyQuestion {
  kind: "apply";
  attemptId: string;
}
