import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from "react";
import { Button } from "../button";
import { DialogActions } from "../dialog";
import { Kbd } from "../tag";
import { CommandList } from "./command-list";
import type { Command, CommandGroup, Question } from "./commands";

const isApple = (): boolean => /Mac|iPhone|iPad/.test(navigator.userAgent);
const neverChanges = () => () => undefined;

/** `ofPage`: what the page adds, ahead of the places to go. */
export function CommandPalette({ orgId, ofPage = [] }: { orgId?: string; ofPage?: CommandGroup[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const [asking, setAsking] = useState<Command>();
  const opener = useRef<Element>(null);
  const chosen = useRef<Command>(null);
  const apple = useSyncExternalStore(neverChanges, isApple, () => false);

  function show(shown: boolean): void {
    if (shown) opener.current = document.activeElement;
    setAsking(undefined);
    setOpen(shown);
  }

  function choose(command: Command): void {
    if (command.question && !asking) return setAsking(command);
    chosen.current = command;
    show(false);
  }

  /** A command runs only now, so that it can move the focus elsewhere. */
  function afterClosing(event: Event): void {
    event.preventDefault();
    if (opener.current instanceof HTMLElement) opener.current.focus();
    chosen.current?.run();
    chosen.current = null;
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // On a Mac, Ctrl-K edits text.
    if (!(apple ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return;
    if (event.key.toLowerCase() !== "k") return;
    event.preventDefault();
    show(!open);
  });
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <Dialog.Root open={open} onOpenChange={show}>
      <Dialog.Trigger asChild>
        <Button
          variant="quiet"
          size="small"
          icon={Search}
          aria-keyshortcuts={apple ? "Meta+K" : "Control+K"}
          className="mr-1"
        >
          <span className="max-md:sr-only">Commands</span>
          <span aria-hidden className="flex max-md:hidden">
            <Kbd>{apple ? "⌘ K" : "Ctrl K"}</Kbd>
          </span>
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="bg-scrim fixed inset-0 z-40 flex items-start justify-center px-3 py-[10dvh]">
          <Dialog.Content
            aria-describedby={undefined}
            className="rounded-panel bg-surface w-full max-w-xl overflow-hidden border outline-hidden"
            onCloseAutoFocus={afterClosing}
          >
            {asking?.question ? (
              <Asking {...asking.question} onConfirm={() => choose(asking)} />
            ) : (
              <CommandList orgId={orgId} ofPage={ofPage} onChoose={choose} />
            )}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Asking({ title, description, action, dismiss, onConfirm }: Question & { onConfirm: () => void }): ReactNode {
  return (
    <div className="p-5">
      <Dialog.Title className="text-figure font-semibold">{title}</Dialog.Title>
      <p className="text-text-2 mt-1">{description}</p>
      <DialogActions dismiss={dismiss}>
        <Button variant="primary" onClick={onConfirm}>
          {action}
        </Button>
      </DialogActions>
    </div>
  );
}
