import { ArrowRight } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "../button";
import { Form } from "../form";
import { InlineError } from "../states";
import { BriefBox } from "./brief-box";
import { FileNotice } from "./file-notice";
import { RunOptions } from "./run-options";
import { SplitPanel } from "./split-panel";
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

export function BriefForm(props: BriefFormProps): ReactNode {
  const { brief, label, placeholder, large, action = "Start run", needs, error, onSubmit, controls, extra } = props;
  const busy = props.busy || brief.leaving;
  const parts = brief.split?.parts.length ?? 1;
  const needsId = useId();
  return (
    <Form onSubmit={() => !needs && !busy && onSubmit()}>
      <div className="rounded-panel border-control has-[textarea:focus]:focus-edge overflow-hidden border">
        <BriefBox {...{ brief, label, placeholder, large }} />
        <div className="bg-sunken flex flex-wrap items-center gap-x-4 gap-y-3 border-t px-3 py-3 sm:px-5">
          {controls}
          <div className="ml-auto flex items-center gap-2 max-sm:order-last">
            <span id={needsId} className="text-detail text-text-3">
              {needs ?? (parts > 1 && `In ${parts} parts, shown below`)}
            </span>
            <Button type="submit" variant="primary" busy={busy} disabled={needs !== null} aria-describedby={needsId}>
              {action} <ArrowRight size={14} />
            </Button>
          </div>
          {extra && <div className="w-full">{extra}</div>}
        </div>
      </div>
      <InlineError error={error} className="mt-3" />
      <InlineError error={brief.files.error} className="mt-3" />
      <div role="status">
        <FileNotice brief={brief} />
      </div>
      <RunOptions brief={brief} />
      <SplitPanel brief={brief} />
    </Form>
  );
}
