import { useMutation, useQueryClient } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { useRun } from "../_run/run-context";
import type { Edit } from "./use-edit";

/** For a `TextArea`: it grows with its text. */
export const GROWING = "*:[textarea]:field-sizing-content *:[textarea]:max-h-96 *:[textarea]:resize-none";
export const GROWING_CODE = `${GROWING} *:[textarea]:mono`;

interface EditFormProps {
  what: "criteria" | "plan" | "parts";
  edit: Pick<Edit<unknown>, "checkpoint" | "overtaken" | "end">;
  save: (checkpointId: string) => Promise<void>;
  /** What saving leads to. */
  consequence: string;
  children: ReactNode;
}

export function EditForm({ what, edit, save, consequence, children }: EditFormProps): ReactNode {
  const run = useRun();
  const client = useQueryClient();
  const { checkpoint, overtaken, end } = edit;
  const { mutate, isPending, error } = useMutation({
    mutationFn: save,
    onSuccess: () => client.invalidateQueries({ queryKey: ["run", run.id] }).then(end),
  });
  const warning = checkpoint
    ? `Someone has changed the ${what} or answered since you began. Saving replaces what is there now.`
    : `The ${what} cannot be edited now. Your text stays here until you discard it.`;

  return (
    <Form
      aria-label={`Edit the ${what}`}
      ref={keepFocusInTab}
      className="flex min-h-full flex-col"
      onSubmit={() => checkpoint && !isPending && mutate(checkpoint.id)}
    >
      {children}
      <div className="bg-surface sticky bottom-0 mt-auto space-y-2 border-t px-4 py-3">
        <InlineError error={error} className="max-h-40 overflow-y-auto" />
        <div className="flex flex-wrap items-center gap-2">
          <Button type="submit" variant="primary" busy={isPending} disabled={!checkpoint && !isPending}>
            Save the {what}
          </Button>
          <Button disabled={isPending} onClick={end}>
            Discard
          </Button>
          <p role="status" className="text-detail text-text-3 flex-1 basis-56">
            {overtaken && !isPending ? <span className="text-person font-medium">{warning}</span> : consequence}
          </p>
        </div>
      </div>
    </Form>
  );
}

/** The buttons that open and close the form disappear when pressed, which would drop the keyboard's focus. */
function keepFocusInTab(form: HTMLFormElement): () => void {
  const tab = form.closest<HTMLElement>("[role=tabpanel]");
  function catchFocus(): void {
    if (document.activeElement === document.body) tab?.focus();
  }
  catchFocus();
  return () => queueMicrotask(catchFocus);
}

export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }): ReactNode {
  return <Button variant="quiet" size="icon" icon={X} aria-label={`Remove ${what}`} onClick={onClick} />;
}
