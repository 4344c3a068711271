"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { InlineError } from "./states";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** A button that opens it, and gets the focus back. Without one, give `open` and `onOpenChange`. */
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  wide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, description, trigger, open, onOpenChange, wide, children }: DialogProps): ReactNode {
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="bg-scrim fixed inset-0 z-40 flex items-start justify-center overflow-y-auto px-3 py-[10dvh]">
          <Primitive.Content
            {...(!description && { "aria-describedby": undefined })}
            className={clsx(
              "rounded-panel bg-surface relative w-full border p-5 outline-hidden",
              wide ? "max-w-3xl" : "max-w-md",
            )}
          >
            <Primitive.Title className="text-figure pr-8 font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && <Primitive.Description className="text-text-2 mt-1">{description}</Primitive.Description>}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button variant="quiet" size="icon" icon={X} aria-label="Close" className="absolute top-4.5 right-4" />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** The last row of a dialog: a way out, then its buttons. */
export function DialogActions({ dismiss = "Cancel", children }: { dismiss?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mt-5 flex flex-wrap justify-end gap-2">
      <Primitive.Close asChild>
        <Button>{dismiss}</Button>
      </Primitive.Close>
      {children}
    </div>
  );
}

interface DialogSubmitProps {
  /** What the server refused. */
  error: unknown;
  busy: boolean;
  /** The words on the button. */
  children: ReactNode;
}

/** The end of a form in a dialog. */
export function DialogSubmit({ error, busy, children }: DialogSubmitProps): ReactNode {
  return (
    <div>
      <InlineError error={error} className="mt-3" />
      <DialogActions>
        <Button type="submit" variant="primary" busy={busy}>
          {children}
        </Button>
      </DialogActions>
    </div>
  );
}

interface ConfirmProps {
  trigger: ReactNode;
  title: string;
  description: ReactNode;
  /** The words on the button that goes ahead. */
  action: string;
  dismiss?: string;
  /** If it rejects, the dialog stays open and says why. */
  onConfirm: () => Promise<unknown>;
}

export function Confirm({ action, dismiss, onConfirm, ...dialog }: ConfirmProps): ReactNode {
  const [open, setOpen] = useState(false);
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: unknown }>({});

  function show(shown: boolean): void {
    setOpen(shown);
    setAttempt({});
  }

  function confirm(): void {
    setAttempt({ busy: true });
    onConfirm().then(
      () => show(false),
      (error: unknown) => setAttempt({ error }),
    );
  }

  return (
    <Dialog {...dialog} open={open} onOpenChange={show}>
      <InlineError error={attempt.error} />
      <DialogActions dismiss={dismiss}>
        <Button variant="primary" busy={attempt.busy} onClick={confirm}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
