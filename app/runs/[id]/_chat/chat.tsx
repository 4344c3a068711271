import clsx from "clsx";
import { MessagesSquare } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { formatTime } from "@/app/_ui/format";
import { ProgressMark } from "@/app/_ui/marks";
import { Panel, PanelHeader } from "@/app/_ui/panel";
import { Empty } from "@/app/_ui/states";
import { useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";
import { FailureDialog } from "../_tasks/attempt-row";
import { type ChatEntry, chatEntries } from "./chat-entries";
import { CheckpointCard } from "./checkpoint-card";
import { Composer } from "./composer";
import { Message } from "./message";

export function Chat({ className }: { className: string }): ReactNode {
  const run = useRun();
  const entries = chatEntries(run);
  const scroller = useRef<HTMLDivElement>(null);
  return (
    <Panel id="chat" aria-label="Chat with the lead" className={clsx("flex flex-col", className)}>
      <PanelHeader title="Chat with the lead">Shared with the team</PanelHeader>
      {/* A reversed column starts at its end, and stays there as it grows until someone scrolls. */}
      <div
        ref={scroller}
        role="log"
        aria-label="Messages"
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
      >
        <div className="space-y-4 p-4">
          {entries.map((entry) => (
            <Entry key={entry.key} entry={entry} />
          ))}
        </div>
        {entries.length === 0 && (
          <Empty icon={MessagesSquare} title="No messages" className="flex-1">
            {!hasEnded(run) && "The lead answers here while the agents keep working. Its questions appear here too."}
          </Empty>
        )}
      </div>
      <Composer onSent={() => scroller.current?.scrollTo({ top: 0 })} />
    </Panel>
  );
}

function Entry({ entry }: { entry: ChatEntry }): ReactNode {
  if (entry.kind === "message") return <Message {...entry.message} />;
  if (entry.kind === "checkpoint") return <CheckpointCard checkpoint={entry.checkpoint} />;
  return (
    <div className="text-detail text-text-3 flex items-center gap-2">
      <ProgressMark state="failed" className="mx-0.5" />
      <FailureDialog taskId={entry.taskId} attempt={entry.attempt}>
        Attempt {entry.attempt.number} of {entry.taskId} failed
      </FailureDialog>
      <time dateTime={entry.at} className="ml-auto">
        {formatTime(entry.at)}
      </time>
    </div>
  );
}
