import type { RoleStatus } from "@/lib/contracts/boards";
import type { Attempt } from "../../state";
import { listed, oneLine } from "../../text";
import type { Board, Card, Diff, Shard, Try } from "./state";

/** Retries bound a board's log, except where people keep sending work back. */
const MAX_LOG_ENTRIES = 500;
const NAMED_AT_MOST = 8;

export function boardOf({ id, board }: Attempt): Board {
  if (!board) throw new Error(`The attempt ${id} is no pipeline.`);
  return board;
}

export function cardNamed({ cards }: Board, name: string): Card {
  const card = cards.find((one) => one.name === name);
  if (!card) throw new Error(`${name} is not on the board.`);
  return card;
}

export function cardsOf({ cards }: Board, role: string): Card[] {
  return cards.filter((card) => card.role === role);
}

export function lastTry({ name, tries }: Card): Try {
  const last = tries.at(-1);
  if (!last) throw new Error(`${name} has not begun.`);
  return last;
}

export function answerOf({ tries }: Card): NonNullable<Try["left"]>["answer"] {
  return tries.at(-1)?.left?.answer ?? null;
}

export function diffOf({ tries }: Card): Diff | null {
  return tries.at(-1)?.left?.diff ?? null;
}

export function roleStatus(board: Board, role: string): RoleStatus {
  const statuses = cardsOf(board, role).map(({ status }) => status);
  if (statuses.length === 0) return board.skipped.includes(role) ? "skipped" : "waiting";
  if (statuses.includes("failed")) return "failed";
  if (statuses.includes("open") || statuses.includes("claimed")) return "working";
  return statuses.includes("held") ? "held" : "done";
}

export function note(board: Board, at: number, text: string, { warning = false } = {}): void {
  board.log = [...board.log.slice(1 - MAX_LOG_ENTRIES), { at, text: oneLine(text, 500), warning }];
}

/** "a, b and 12 more". */
export function someOf(items: string[]): string {
  const more = items.length - NAMED_AT_MOST;
  return listed(more > 1 ? [...items.slice(0, NAMED_AT_MOST), `${more} more`] : items);
}

export function describeShard({ sections, paths }: Shard): string {
  return someOf([...sections.map(({ title }) => `“${title}”`), ...paths]) || "the whole task";
}
