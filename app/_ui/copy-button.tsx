"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";

const CONFIRMATION_MS = 1500;

/** Browsers offer `navigator.clipboard` only over https and on localhost. */
function copyBySelecting(text: string, button: HTMLElement): boolean {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "sr-only" });
  // Beside the button, because an open dialog takes the focus back from anything outside it.
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  button.focus();
  area.remove();
  return copied;
}

async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text, button);
  }
}

/** `label` says what it does: "Copy the clone address". */
export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function press(button: HTMLElement): Promise<void> {
    if (!(await copy(text, button))) {
      toast.error("The browser would not copy. Select the text and copy it yourself.");
      return;
    }
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }

  return (
    <Button
      variant="quiet"
      size="icon"
      icon={copied ? Check : Copy}
      aria-label={copied ? "Copied" : label}
      title={label}
      className={className}
      onClick={(event) => void press(event.currentTarget)}
    />
  );
}

/** Text to take elsewhere, such as a command or a token. */
export function CopyBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className="rounded-card bg-sunken relative flex items-start gap-2 border p-1 pl-3">
      <pre className="mono min-w-0 flex-1 py-1.25 wrap-anywhere whitespace-pre-wrap">{text}</pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}
