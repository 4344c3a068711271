import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { ProgressMark } from "@/app/_ui/marks";
import { Tag } from "@/app/_ui/tag";
import type { BoardView } from "@/lib/contracts/boards";
import type { Pipeline } from "@/lib/contracts/pipelines";
import { usePhases } from "../_run/run-context";
import { CardDetails } from "./card-details";
import { COLUMNS, type Tile, tilesOf } from "./tiles";

const TILE = "rounded-card text-detail flex size-full flex-col items-stretch border px-2.5 py-2 text-left";

interface TaskBoardProps {
  pipeline: Pipeline;
  board: BoardView;
  onOpen: () => void;
}

export function TaskBoard({ pipeline, board, onOpen }: TaskBoardProps): ReactNode {
  const tiles = tilesOf(pipeline, board, usePhases());
  const [chosen, choose] = useState<string>();
  const over = tiles.every(({ column }) => column === "Ended");
  const card = board.cards.find(({ name }) => name === chosen);

  function toggle(name: string): void {
    choose(name === chosen ? undefined : name);
    onOpen();
  }

  return (
    <>
      <div
        role="group"
        aria-label="Task board"
        className={clsx("bg-sunken grid gap-3 border-b p-4", !over && "@lg:grid-cols-3")}
      >
        {COLUMNS.filter((column) => !over || column === "Ended").map((column) => {
          const own = tiles.filter((tile) => tile.column === column);
          return (
            <div key={column} className="min-w-0">
              <h2 className="text-detail text-text-2 mb-1.5 font-medium">
                {column} <span className="text-text-3 ml-1">{own.length}</span>
              </h2>
              <ul aria-label={column} className={clsx("grid grid-cols-1 gap-1.5", over && "@lg:grid-cols-3")}>
                {own.map((tile) => (
                  <li key={tile.name}>
                    <TileView tile={tile} chosen={tile.name === chosen} onToggle={() => toggle(tile.name)} />
                  </li>
                ))}
              </ul>
            </div>
          );
        })}
      </div>
      {card && <CardDetails key={card.name} card={card} />}
    </>
  );
}

function TileView({ tile, chosen, onToggle }: { tile: Tile; chosen: boolean; onToggle: () => void }): ReactNode {
  const { name, progress, standing, card } = tile;
  const tries = card?.tries ?? [];
  const shard = card && [...card.sections, ...card.paths].join(", ");
  const content = (
    <>
      <span className="flex items-center gap-1.5">
        <ProgressMark state={progress} size={13} />
        <span className="mr-auto truncate font-medium">{name}</span>
        {tries.at(-1)?.critical && <Tag>Critical</Tag>}
        {tries.length > 1 && <Tag>Try {tries.length}</Tag>}
      </span>
      <span className="text-text-2 mt-0.5 block">{standing}</span>
      {shard && <span className="text-text-3 line-clamp-2 wrap-anywhere">{shard}</span>}
    </>
  );

  if (tries.length === 0) return <div className={clsx(TILE, "border-control border-dashed")}>{content}</div>;
  return (
    <button
      type="button"
      aria-expanded={chosen}
      className={clsx(
        TILE,
        "shadow-panel aria-expanded:ring-text aria-expanded:ring-2",
        progress === "live" ? "border-accent bg-accent-soft" : "bg-surface hover:border-control",
      )}
      onClick={onToggle}
    >
      {content}
    </button>
  );
}
