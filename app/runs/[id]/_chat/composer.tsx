import { ArrowUp } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { submitOnEnter } from "@/app/_ui/checkpoint/submit-on-enter";
import { InlineError } from "@/app/_ui/states";
import { Kbd } from "@/app/_ui/tag";
import { useCan } from "@/app/_ui/use-can";
import { MAX_MESSAGE_LENGTH } from "@/lib/contracts/runs";
import { useCommand, useRun } from "../_run/run-context";
import { hasEnded } from "../_run/words";

export function Composer({ onSent }: { onSent: () => void }): ReactNode {
  const run = useRun();
  const mayChat = useCan(run.orgId, "run.chat");
  const [text, setText] = useState("");
  const send = useCommand((message: string) => api.sendMessage(run.id, { text: message }));
  const excess = text.trim().length - MAX_MESSAGE_LENGTH;
  const ready = text.trim() !== "" && excess <= 0;

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!ready || send.isPending) return;
    send.mutate(text, {
      onSuccess(_answer, sent) {
        // Whatever was typed while it was on its way is kept.
        setText((typed) => (typed.startsWith(sent) ? typed.slice(sent.length).trimStart() : typed));
        onSent();
      },
    });
  }

  if (hasEnded(run)) {
    return (
      <div className="rounded-card bg-sunken text-detail text-text-3 m-3 mt-0 shrink-0 border px-3 py-2.5">
        <p>This run has ended, so the lead takes no more messages.</p>
        {text && <p className="mt-1 max-h-40 overflow-y-auto wrap-anywhere whitespace-pre-line">Not sent: {text}</p>}
      </div>
    );
  }
  if (!mayChat) return null;

  return (
    <form className="shrink-0 space-y-2 px-3 pb-3" onSubmit={submit}>
      <InlineError error={send.error} />
      <div className="rounded-card border-control has-[textarea:focus]:focus-edge border">
        <textarea
          id="message"
          aria-label="Message to the lead"
          placeholder="Ask a question or give guidance"
          rows={1}
          className="block field-sizing-content max-h-40 min-h-10 w-full resize-none px-3 pt-2.5 outline-hidden"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <div className="text-detail text-text-3 flex items-center gap-1.5 pr-2 pb-2 pl-3">
          {excess > 0 ? (
            <span role="alert" className="text-failed">
              Too long by {excess} characters
            </span>
          ) : (
            <>
              <Kbd>Enter</Kbd> to send
            </>
          )}
          <Button
            type="submit"
            variant="primary"
            size="icon"
            icon={ArrowUp}
            aria-label="Send"
            className="ml-auto"
            busy={send.isPending}
            disabled={!ready}
          />
        </div>
      </div>
    </form>
  );
}
