import type { CardStatus } from "@/lib/contracts/boards";
import type { Pipeline } from "@/lib/contracts/pipelines";
import type { Attempt } from "../../state";
import { bullets, counted, oneLine } from "../../text";
import { answerOf, boardOf, cardsOf, diffOf } from "./board";
import type { Card } from "./state";

/** What each role did, in Markdown. The engine writes it from the board, with no model. */
export function summarise(pipeline: Pipeline, attempt: Attempt): string {
  const board = boardOf(attempt);
  const open = attempt.status === "open";
  const roles = pipeline.roles.flatMap(({ id }) => {
    const cards = cardsOf(board, id);
    if (cards.length > 0) return cards.map((card) => `**${card.name}** ${describeCard(card, open)}`);
    if (board.skipped.includes(id)) return `**${id}** was skipped: nothing critical was reported.`;
    return `**${id}** ${open ? "has not begun" : "never began"}.`;
  });
  return `${standingOf(attempt)}\n\n${bullets(roles)}`;
}

function standingOf({ status, candidate, failure }: Attempt): string {
  if (status === "merged") return `The result passed the gate, and merged with ${filesOf(candidate?.files ?? [])}.`;
  if (status === "abandoned") return "The attempt was set aside.";
  if (failure) return `The attempt did not merge. ${oneLine(failure.summary, 400)}.`;
  return candidate ? "The pipeline has ended, and its result has yet to pass the gate." : "The pipeline is under way.";
}

function describeCard(card: Card, open: boolean): string {
  const files = filesOf(diffOf(card)?.paths ?? []);
  const unfinished = open ? "has not ended" : "was stopped";
  const words: Record<CardStatus, string> = {
    open: unfinished,
    claimed: unfinished,
    held: `made ${files}, ${open ? "not applied yet" : "never applied"}`,
    applied: `made ${files}`,
    declined: `made ${files}, which people declined`,
    done: "changed no file",
    failed: "failed",
  };
  const answer = answerOf(card);
  const tries = card.tries.length > 1 ? ` (${card.tries.length} tries)` : "";
  const critical = answer?.critical ? ", and reported a critical issue" : "";
  const account = card.tries.at(-1)?.setback?.why ?? answer?.summary ?? "";
  return `${words[card.status]}${critical}${tries}. ${oneLine(account, 400)}`.trim();
}

function filesOf(paths: string[]): string {
  return `changes to ${counted(paths.length, "file")}`;
}
