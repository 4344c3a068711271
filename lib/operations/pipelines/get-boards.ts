import type { BoardsView, BoardView, CardView } from "@/lib/contracts/boards";
import type { Pipeline } from "@/lib/contracts/pipelines";
import { boardOf, roleStatus } from "@/lib/core/workflows/pipeline/board";
import type { Card } from "@/lib/core/workflows/pipeline/state";
import { summarise } from "@/lib/core/workflows/pipeline/summary";
import { isoTime } from "@/lib/engine/time";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { type Actor, authorise } from "../access";
import { readBoards, type RunBoards } from "./read-boards";

export async function getBoards(actor: Actor, runId: string): Promise<BoardsView> {
  const { orgId } = await authorise(actor, "read", "run", runId);
  const { pipeline, attempts } = await inOrganisation(orgId, (tx) => readBoards(tx, runId));
  const { definition, askBeforeApply } = pipeline;
  return { pipeline: definition, askBeforeApply, boards: attempts.map((one) => boardView(definition, one)) };
}

function boardView(pipeline: Pipeline, { attempt, task }: RunBoards["attempts"][number]): BoardView {
  const board = boardOf(attempt);
  return {
    attemptId: attempt.id,
    task,
    attempt: attempt.number,
    status: attempt.status,
    summary: summarise(pipeline, attempt),
    roles: pipeline.roles.map(({ id }) => ({ id, status: roleStatus(board, id) })),
    cards: board.cards.map(cardView),
    log: board.log.map((entry) => ({ ...entry, at: isoTime(entry.at) })),
  };
}

function cardView({ role, name, status, sections, paths, tries }: Card): CardView {
  return {
    role,
    name,
    status,
    sections: sections.map(({ title }) => title),
    paths,
    tries: tries.map(({ phaseId, left, setback }) => ({
      phaseId,
      summary: left?.answer?.summary ?? null,
      critical: Boolean(left?.answer?.critical),
      changed: left?.diff?.paths.length ?? 0,
      setback: setback?.why ?? null,
    })),
  };
}
