import { Pencil, Trash2 } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { submitOnEnter } from "@/app/_ui/checkpoint/submit-on-enter";
import { type Draft, useDrafts } from "@/app/_ui/review/drafts";
import { Tag } from "@/app/_ui/tag";
import { MAX_COMMENT_LENGTH } from "@/lib/contracts/reviews";
import { useRun } from "../_run/run-context";
import { CommentBody } from "./comment-body";
import { MentionArea } from "./mention-area";

export function DraftComment({ draft }: { draft: Draft }): ReactNode {
  const { change, remove } = useDrafts(useRun().id);
  if (draft.editing) return <DraftEditor draft={draft} />;
  return (
    <CommentBody author="You" text={draft.text}>
      <Tag>Not sent yet</Tag>
      <span className="-my-1 -mr-1.5 ml-auto flex">
        <Button
          variant="quiet"
          size="icon"
          icon={Pencil}
          aria-label="Edit the comment"
          onClick={() => change(draft.id, { editing: true })}
        />
        <Button
          variant="quiet"
          size="icon"
          icon={Trash2}
          aria-label="Delete the comment"
          onClick={() => remove([draft.id])}
        />
      </span>
    </CommentBody>
  );
}

function DraftEditor({ draft: { id, text, replyTo } }: { draft: Draft }): ReactNode {
  const { change, remove } = useDrafts(useRun().id);
  const [before] = useState(text);
  const ready = text.trim() !== "" && text.length <= MAX_COMMENT_LENGTH;

  function keep(event: FormEvent): void {
    event.preventDefault();
    if (ready) change(id, { editing: false });
  }

  return (
    <form className="space-y-2 p-3" onSubmit={keep}>
      <MentionArea
        autoFocus
        label={replyTo === null ? "Comment" : "Reply"}
        placeholder="Write a comment. @ mentions someone."
        value={text}
        onChange={(typed) => change(id, { text: typed })}
        onKeyDown={submitOnEnter}
      />
      <div className="flex justify-end gap-2">
        <Button size="small" onClick={() => (before ? change(id, { text: before, editing: false }) : remove([id]))}>
          Cancel
        </Button>
        <Button size="small" type="submit" variant="primary" disabled={!ready}>
          Add to the review
        </Button>
      </div>
    </form>
  );
}
