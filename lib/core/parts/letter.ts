import type { Interview } from "@/lib/contracts/intake";
import type { PartView } from "@/lib/contracts/parts";
import type { Criterion, Person, Run } from "../state";
import type { Parent, PartResult } from "./family";

/** What a parent and its children have in common. A change on any of them goes to the parent, and from there to all. */
export type Shared = Pick<Run, "budgetUsd" | "budgetTokens" | "pause">;

export type Terms = Shared & Pick<Parent, "turns" | "approvers">;

/** How a child stands. Each replaces the last, so the parent keeps no history of them. */
export interface PartReport {
  progress: NonNullable<PartView["progress"]>;
  stuck: boolean;
  turnsReturned: number;
  criteria: Criterion[];
  answered: Interview["answered"];
  declinedHosts: string[];
  result: PartResult | null;
}

/** What a child is made from. */
export interface Birth {
  run: Run;
  /** Added to the name of the parent's branch. */
  branchSuffix: string;
  sections: number[];
  context: number[];
  carryOver: string;
}

/**
 * An input from another run. It is stored with the decision that sends it, and used up by the one that takes it in.
 * Its sender cannot be told no, so taking it in never throws.
 */
export type Letter =
  | { type: "parent.begin"; birth: Birth }
  | { type: "parent.terms"; terms: Terms }
  | { type: "parent.resume" }
  | { type: "parent.message"; id: string; by: Person; text: string }
  | { type: "parent.ended" }
  | { type: "part.report"; runId: string; report: PartReport }
  | { type: "part.change"; change: Partial<Shared> }
  | { type: "part.answer"; part: number; question: string; answer: string }
  | { type: "part.reply"; part: number; text: string };

/** `parent.begin` is the engine's to read: it makes the run, whose first input is `run.start` like any other's. */
export type Delivered = Exclude<Letter, { type: "parent.begin" }>;

export interface LetterOrder {
  type: "letter.send";
  to: string;
  letter: Letter;
}

export function send({ orders }: { orders: { push(order: LetterOrder): void } }, to: string, letter: Letter): void {
  orders.push({ type: "letter.send", to, letter });
}
