import { Check, FileDiff } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { MAX_COMMENT_LENGTH } from "@/lib/contracts/reviews";
import { MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { counted } from "@/lib/core/text";
import { Button, ButtonLink } from "../button";
import { TextArea } from "../field";
import { useBallot } from "../review/ballot";
import { useDrafts } from "../review/drafts";
import { takesReview, useSendReview } from "../review/use-send-review";
import { Votes } from "../review/votes";
import { InlineError } from "../states";
import { useCan } from "../use-can";
import type { Answering } from "./answering";
import { submitOnEnter } from "./submit-on-enter";

const BUTTONS = "flex flex-wrap gap-2 max-sm:*:h-10 max-sm:*:grow";

/** The votes so far, for everyone, and the controls for those who may answer. Unsent comments go with the answer. */
export function ApprovalForm(props: Answering & { runId: string; orgId: string }): ReactNode {
  const { checkpoint, runId, orgId } = props;
  const mayAnswer = useCan(orgId, "checkpoint.answer");
  const ballot = useBallot(runId, checkpoint);
  const review = useSendReview(runId, orgId);
  const { written } = useDrafts(runId);
  const unsent = takesReview(checkpoint) ? written.length : 0;

  const controls: Controls = {
    mayVote: ballot?.mayVote ?? false,
    unsent,
    busy: props.busy || review.isPending,
    onAnswer(decision, typed) {
      const text = typed.trim() || undefined;
      if (unsent === 0) return props.onAnswer({ decision, text });
      review.mutate({
        verdict: decision === "approve" ? decision : "request_changes",
        text,
        checkpointId: checkpoint.id,
      });
    },
  };
  const Answers = checkpoint.options.includes("Decline") && unsent === 0 ? ApproveOrDecline : ApproveOrChange;
  return (
    <div className="space-y-2.5">
      {ballot && <Votes orgId={orgId} ballot={ballot} />}
      {checkpoint.commits && (
        <div className={BUTTONS}>
          <ButtonLink icon={FileDiff} href={`/runs/${runId}?review=${checkpoint.id}`}>
            Review the changes
          </ButtonLink>
        </div>
      )}
      {mayAnswer && <Answers {...controls} />}
      <InlineError error={review.error} />
    </div>
  );
}

interface Controls {
  mayVote: boolean;
  /** How many comments go with the answer. */
  unsent: number;
  busy: boolean;
  onAnswer: (decision: "approve" | "reject", text: string) => void;
}

function ApproveOrDecline({ mayVote, busy, onAnswer }: Controls): ReactNode {
  const [text, setText] = useState("");
  return (
    <div className="space-y-2">
      <TextArea
        hideLabel
        label="A note"
        placeholder="Add a note, if you like"
        rows={2}
        maxLength={MAX_MESSAGE_LENGTH}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <div className={BUTTONS}>
        {mayVote && (
          <Button variant="primary" icon={Check} busy={busy} onClick={() => onAnswer("approve", text)}>
            Approve
          </Button>
        )}
        <Button disabled={busy} onClick={() => onAnswer("reject", text)}>
          Decline
        </Button>
      </div>
    </div>
  );
}

function ApproveOrChange({ mayVote, unsent, busy, onAnswer }: Controls): ReactNode {
  const [asking, setAsking] = useState(false);
  const [text, setText] = useState("");
  const ready = text.trim() !== "" || unsent > 0;

  function requestChanges(event: FormEvent): void {
    event.preventDefault();
    if (ready && !busy) onAnswer("reject", text);
  }

  return (
    <div className="space-y-2">
      <div className={BUTTONS}>
        {mayVote && (
          <Button
            variant={asking ? "plain" : "primary"}
            icon={Check}
            disabled={asking}
            busy={busy && !asking}
            onClick={() => onAnswer("approve", "")}
          >
            {unsent > 0 ? `Approve and send ${counted(unsent, "comment")}` : "Approve"}
          </Button>
        )}
        <Button aria-expanded={asking} onClick={() => setAsking(!asking)}>
          {asking ? "Never mind" : "Request changes"}
        </Button>
      </div>
      {asking && (
        <form className="space-y-2" onSubmit={requestChanges}>
          <TextArea
            autoFocus
            label="What should change?"
            hint={unsent > 0 ? `Your ${counted(unsent, "comment goes", "comments go")} with it.` : undefined}
            maxLength={unsent > 0 ? MAX_COMMENT_LENGTH : MAX_MESSAGE_LENGTH}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={submitOnEnter}
          />
          <div className={BUTTONS}>
            <Button type="submit" variant="primary" busy={busy} disabled={!ready}>
              Send the request
            </Button>
          </div>
        </form>
      )}
    </div>
  );
}
