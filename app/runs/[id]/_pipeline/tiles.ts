import type { Progress } from "@/app/_ui/marks";
import type { BoardView, CardStatus, CardView } from "@/lib/contracts/boards";
import type { Pipeline } from "@/lib/contracts/pipelines";
import type { PhaseView } from "@/lib/contracts/run-records";
import { counted, listed } from "@/lib/core/text";
import { PHASE_PROGRESS } from "../_run/progress";

export const COLUMNS = ["Waiting", "Claimed", "Ended"] as const;

/** A card of the board, or a role that has none. */
export interface Tile {
  name: string;
  column: (typeof COLUMNS)[number];
  progress: Progress;
  standing: string;
  card?: CardView;
}

type Place = Pick<Tile, "column" | "progress" | "standing">;

const ended = (progress: Progress, standing: string): Place => ({ column: "Ended", progress, standing });

const AT_WORK: Partial<Record<PhaseView["status"], string>> = { queued: "Waits for a free session", held: "On hold" };

export function tilesOf({ roles }: Pipeline, board: BoardView, phases: PhaseView[]): Tile[] {
  const open = board.status === "open";
  return roles.flatMap(({ id: name, depends_on }): Tile[] => {
    const cards = board.cards.filter(({ role }) => role === name);
    if (cards.length > 0) return cards.map((card) => ({ name: card.name, card, ...placeOf(card, open, phases) }));
    if (board.roles.some(({ id, status }) => id === name && status === "skipped"))
      return [{ name, ...ended("stopped", "Skipped: nothing was critical") }];
    return [
      { name, column: "Waiting", progress: "pending", standing: open ? `After ${listed(depends_on)}` : "Never began" },
    ];
  });
}

function placeOf({ status, tries }: CardView, open: boolean, phases: PhaseView[]): Place {
  const last = tries.at(-1);
  const phase = phases.find(({ id }) => id === last?.phaseId)?.status ?? "queued";
  const files = counted(last?.changed ?? 0, "file");
  const stopped = ended("stopped", "Stopped");
  const places: Record<CardStatus, Place> = {
    open: open ? { column: "Waiting", progress: "pending", standing: "On the board" } : stopped,
    claimed: open
      ? { column: "Claimed", progress: PHASE_PROGRESS[phase], standing: AT_WORK[phase] ?? "At work" }
      : stopped,
    held: ended(open ? "paused" : "stopped", `${files}, not applied${open ? " yet" : ""}`),
    applied: ended("done", `${files} applied`),
    declined: ended("stopped", `${files} declined`),
    done: ended("done", "Changed no file"),
    failed: ended("failed", "Failed"),
  };
  return places[status];
}
