import { type FormEvent, type ReactNode, useId, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Option } from "@/app/_ui/option";
import { useBallot } from "@/app/_ui/review/ballot";
import { useDrafts } from "@/app/_ui/review/drafts";
import { useSendReview } from "@/app/_ui/review/use-send-review";
import { Votes } from "@/app/_ui/review/votes";
import { InlineError } from "@/app/_ui/states";
import { useCan } from "@/app/_ui/use-can";
import type { NewReview } from "@/lib/contracts/reviews";
import type { CheckpointView, RunView } from "@/lib/contracts/runs";
import { refusalOf } from "@/lib/core/permissions";
import { counted } from "@/lib/core/text";
import { useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";
import { MentionArea } from "./mention-area";

type Verdict = NewReview["verdict"];

const LABELS: Record<Verdict, string> = { approve: "Approve", request_changes: "Request changes", comment: "Comment" };

interface ReviewFormProps {
  /** The open approval that the verdict answers. */
  checkpoint?: CheckpointView;
  onSent?: () => void;
}

export function ReviewForm({ checkpoint, onSent }: ReviewFormProps): ReactNode {
  const run = useRun();
  const name = useId();
  const mayReview = useCan(run.orgId, "run.review");
  const ballot = useBallot(run.id, checkpoint);
  const unsent = useDrafts(run.id).written.length;
  const send = useSendReview(run.id, run.orgId);
  const [chosen, setChosen] = useState<Verdict>();
  const [text, setText] = useState("");

  const details: Record<Verdict, string | null> = {
    approve: ballot?.mayVote ? "Your approval is for this version alone." : null,
    request_changes: whatARequestDoes(run, checkpoint),
    comment: "For your teammates. The agents are not told.",
  };
  const offered = (["approve", "request_changes", "comment"] as const).filter((verdict) => details[verdict]);
  // Someone who has written comments may not mean to approve.
  const verdict = offered.find((one) => one === chosen) ?? (details.approve && unsent === 0 ? "approve" : "comment");
  const ready = verdict === "approve" || unsent > 0 || text.trim() !== "";

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!ready || send.isPending) return;
    const onSuccess = (): void => {
      setText("");
      onSent?.();
    };
    send.mutate({ verdict, text: text.trim() || undefined, checkpointId: checkpoint?.id }, { onSuccess });
  }

  return (
    <div className="space-y-3">
      {ballot && <Votes orgId={run.orgId} ballot={ballot} />}
      {mayReview ? (
        <form className="space-y-2.5" onSubmit={submit}>
          <div role="radiogroup" aria-label="Your verdict" className="grid gap-1.5">
            {offered.map((one) => (
              <Option
                key={one}
                name={name}
                label={LABELS[one]}
                detail={details[one]}
                recommended={LABELS[one] === checkpoint?.recommendation}
                checked={one === verdict}
                onChange={() => setChosen(one)}
              />
            ))}
          </div>
          <MentionArea
            label="A comment on the whole"
            placeholder="Comment on the whole, if you like"
            value={text}
            onChange={setText}
          />
          <InlineError error={send.error} />
          <Button
            type="submit"
            variant="primary"
            className="w-full max-sm:h-10"
            busy={send.isPending}
            disabled={!ready}
          >
            {actionOf(verdict, unsent)}
          </Button>
        </form>
      ) : (
        <p className="text-detail text-text-3">{refusalOf("run.review")}</p>
      )}
    </div>
  );
}

/** Null where the run can take no request. */
function whatARequestDoes(run: RunView, checkpoint?: CheckpointView): string | null {
  if (run.demo) return null;
  if (checkpoint) return "Your comments become work, and the approvals so far are void.";
  if (!hasEnded(run)) return "Your comments go to the lead, who turns them into work.";
  const merged = run.delivery?.status === "merging" || run.delivery?.status === "merged";
  const finished = run.status === "verified" || run.status === "unverified";
  return finished && !merged ? "The run goes back to work on your comments, and is verified anew." : null;
}

function actionOf(verdict: Verdict, unsent: number): string {
  if (verdict === "comment") return unsent > 0 ? `Send ${counted(unsent, "comment")}` : "Send the comment";
  return unsent > 0 ? `${LABELS[verdict]} and send ${counted(unsent, "comment")}` : LABELS[verdict];
}
