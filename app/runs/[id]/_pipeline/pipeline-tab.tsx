import { useQuery } from "@tanstack/react-query";
import { Download, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { DownloadLink } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { Markdown } from "@/app/_ui/markdown";
import { Empty, Loaded } from "@/app/_ui/states";
import type { BoardsView } from "@/lib/contracts/boards";
import { listed } from "@/lib/core/text";
import { useRun } from "../_run/run-context";
import { runQueries } from "../_run/run-queries";
import { SectionHeading } from "../_run/section-heading";
import { CoordinationLog } from "./coordination-log";
import { TaskBoard } from "./task-board";

export function PipelineTab(): ReactNode {
  const query = useQuery(runQueries.boards(useRun().id));
  return <Loaded query={query}>{(view) => <Boards {...view} />}</Loaded>;
}

function Boards({ pipeline, askBeforeApply, boards }: BoardsView): ReactNode {
  const run = useRun();
  const [picked, pick] = useState<string>();
  const board =
    boards.find(({ attemptId }) => attemptId === picked) ??
    boards.find(({ status }) => status === "open") ??
    boards.at(-1);

  if (!board) {
    return (
      <Empty icon={Workflow} title="No task has entered the pipeline" className="h-full">
        The roles of {pipeline.name} are {listed(pipeline.roles.map(({ id }) => id))}.
      </Empty>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
        <Select
          hideLabel
          label="Attempt"
          className="text-detail max-w-80 [&_select]:h-7 [&_select]:truncate"
          value={board.attemptId}
          onChange={({ target }) => pick(target.value)}
        >
          {boards.map(({ attemptId, task, attempt, status }) => (
            <option key={attemptId} value={attemptId}>
              {task.id}, attempt {attempt} ({status}): {task.title}
            </option>
          ))}
        </Select>
        <DownloadLink
          size="small"
          icon={Download}
          className="ml-auto"
          href={api.boardDownloadUrl(run.id, board.attemptId)}
        >
          Download all
        </DownloadLink>
        <p className="text-detail text-text-3 w-full">
          The pipeline <span className="text-text-2 font-medium">{pipeline.name}</span> applies changes{" "}
          {pipeline.apply === "role" ? "after each role" : "at its end"}
          {askBeforeApply && ", and asks first"}.
        </p>
      </div>
      {/* Someone who opens a card is reading this attempt, so the next one must not take its place. */}
      <TaskBoard key={board.attemptId} pipeline={pipeline} board={board} onOpen={() => pick(board.attemptId)} />
      <SectionHeading>Coordination log</SectionHeading>
      <CoordinationLog log={board.log} />
      <SectionHeading>Summary</SectionHeading>
      <Markdown className="px-4 py-3">{board.summary}</Markdown>
    </>
  );
}
