import { Check } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { Button } from "../button";
import { TextArea } from "../field";
import type { Answering } from "./answering";
import { submitOnEnter } from "./submit-on-enter";

export function ApprovalForm(props: Answering): ReactNode {
  return props.checkpoint.type === "approval" ? <ApproveOrDecline {...props} /> : <ApproveOrChange {...props} />;
}

function ApproveOrDecline({ busy, onAnswer }: Answering): ReactNode {
  const [text, setText] = useState("");
  const note = text.trim() || undefined;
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
      <div className="flex flex-wrap gap-2">
        <Button
          variant="primary"
          icon={Check}
          busy={busy}
          onClick={() => onAnswer({ decision: "approve", text: note })}
        >
          Approve
        </Button>
        <Button disabled={busy} onClick={() => onAnswer({ decision: "reject", text: note })}>
          Decline
        </Button>
      </div>
    </div>
  );
}

function ApproveOrChange({ busy, onAnswer }: Answering): ReactNode {
  const [asking, setAsking] = useState(false);
  const [text, setText] = useState("");
  const ready = text.trim() !== "";

  function requestChanges(event: FormEvent): void {
    event.preventDefault();
    if (ready && !busy) onAnswer({ decision: "reject", text });
  }

  return (
    <div className="space-y-2">
      <div className="flex flex-wrap gap-2">
        <Button
          variant={asking ? "plain" : "primary"}
          icon={Check}
          disabled={asking}
          busy={busy && !asking}
          onClick={() => onAnswer({ decision: "approve" })}
        >
          Approve
        </Button>
        <Button aria-expanded={asking} onClick={() => setAsking(!asking)}>
          {asking ? "Never mind" : "Request changes"}
        </Button>
      </div>
      {asking && (
        <form className="space-y-2" onSubmit={requestChanges}>
          <TextArea
            autoFocus
            label="What should change?"
            maxLength={MAX_MESSAGE_LENGTH}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={submitOnEnter}
          />
          <Button type="submit" variant="primary" busy={busy} disabled={!ready}>
            Send the request
          </Button>
        </form>
      )}
    </div>
  );
}
