import clsx from "clsx";
import { Reply } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { formatTime } from "@/app/_ui/format";
import { useDrafts } from "@/app/_ui/review/drafts";
import { Tag } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import type { Anchor } from "@/lib/contracts/reviews";
import { placeOf } from "@/lib/core/review/spell-out";
import { useRun } from "../_run/run-context";
import { Commit } from "../_run/short-names";
import { CommentBody } from "./comment-body";
import { DraftComment } from "./draft-comment";
import { Resolution } from "./resolution";
import type { Thread } from "./threads";

interface ThreadListProps {
  threads: Thread[];
  /** They are shown away from their place, so each says where that is. */
  away?: boolean;
  className?: string;
}

export function ThreadList({ threads, away = false, className }: ThreadListProps): ReactNode {
  if (threads.length === 0) return null;
  return (
    <div className={clsx("text-body space-y-2 font-sans", className)}>
      {threads.map((thread) => (
        <ThreadCard key={thread.id} thread={thread} away={away} />
      ))}
    </div>
  );
}

function ThreadCard({ thread: { anchor, comments, drafts }, away }: { thread: Thread; away: boolean }): ReactNode {
  const run = useRun();
  const mayReply = useCan(run.orgId, "run.review") && drafts.length === 0;
  const { begin } = useDrafts(run.id);
  return (
    <div
      role="group"
      aria-label={`Comments on ${placeOf(anchor)}`}
      className="rounded-card bg-surface max-w-3xl divide-y overflow-hidden border"
    >
      {away && <Place anchor={anchor} />}
      {comments.map(({ number, replyTo, author, text, at, requested, resolution }, index) => (
        <CommentBody
          key={number}
          author={author.name}
          text={text}
          footer={requested && <Resolution resolution={resolution} />}
        >
          <span className="text-detail text-text-3">
            Comment {number}, <time dateTime={at}>{formatTime(at)}</time>
          </span>
          {requested && <Tag>Change requested</Tag>}
          {mayReply && index === comments.length - 1 && (
            <Button
              variant="quiet"
              size="small"
              icon={Reply}
              className="-my-1 -mr-1.5 ml-auto"
              onClick={() => begin(anchor, replyTo ?? number)}
            >
              Reply
            </Button>
          )}
        </CommentBody>
      ))}
      {drafts.map((draft) => (
        <DraftComment key={draft.id} draft={draft} />
      ))}
    </div>
  );
}

function Place({ anchor }: { anchor: Anchor }): ReactNode {
  return (
    <div className="bg-sunken text-detail text-text-3 px-3 py-1.5 wrap-anywhere">
      On {placeOf(anchor)}
      {anchor.kind === "line" && (
        <>
          , as it was at <Commit>{anchor.commit}</Commit>
          <code className="mono text-text-2 block whitespace-pre-wrap">{anchor.text}</code>
        </>
      )}
    </div>
  );
}
