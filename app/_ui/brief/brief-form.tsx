import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId } from "react";
import { Button } from "../button";
import { Form } from "../form";
import { InlineError } from "../states";
import { RunOptions } from "./run-options";
import type { Brief } from "./use-brief";

interface BriefFormProps {
  brief: Brief;
  label: string;
  placeholder: string;
  /** The page is about nothing else. */
  large?: boolean;
  action?: string;
  /** Disables the button, and says why beside it. */
  needs: string | null;
  busy: boolean;
  error: unknown;
  onSubmit: () => void;
  /** Controls that go before the button, and a row under them. */
  controls?: ReactNode;
  extra?: ReactNode;
}

function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

export function BriefForm(props: BriefFormProps): ReactNode {
  const { brief, label, placeholder, large, action = "Start run", needs, error, onSubmit, controls, extra } = props;
  const busy = props.busy || brief.leaving;
  const needsId = useId();
  return (
    <Form onSubmit={() => !needs && !busy && onSubmit()}>
      <div className="rounded-panel border-control has-[textarea:focus]:focus-edge overflow-hidden border">
        <textarea
          aria-label={label}
          placeholder={placeholder}
          autoFocus={large}
          value={brief.value.text}
          onChange={(event) => brief.change({ text: event.target.value })}
          onKeyDown={submitOnControlEnter}
          className={clsx(
            "block field-sizing-content max-h-[50dvh] w-full resize-none px-3 py-4 outline-hidden sm:px-5",
            large ? "text-figure/6.5 min-h-48 sm:min-h-62" : "text-heading min-h-24",
          )}
        />
        <div className="bg-sunken flex flex-wrap items-center gap-x-4 gap-y-3 border-t px-3 py-3 sm:px-5">
          {controls}
          <div className="ml-auto flex items-center gap-2 max-sm:order-last">
            <span id={needsId} className="text-detail text-text-3">
              {needs}
            </span>
            <Button type="submit" variant="primary" busy={busy} disabled={needs !== null} aria-describedby={needsId}>
              {action} <ArrowRight size={14} />
            </Button>
          </div>
          {extra && <div className="w-full">{extra}</div>}
        </div>
      </div>
      <InlineError error={error} className="mt-3" />
      <RunOptions brief={brief} />
    </Form>
  );
}
