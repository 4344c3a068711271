import clsx from "clsx";
import { Paperclip } from "lucide-react";
import { type ClipboardEvent, type DragEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { MAX_FILE_MEGABYTES, MAX_TEXT_MEGABYTES } from "@/lib/contracts/briefs";
import { Button } from "../button";
import type { Brief } from "./use-brief";

interface BriefBoxProps {
  brief: Brief;
  label: string;
  placeholder: string;
  /** The page is about nothing else. */
  large?: boolean;
}

/** Past this, checking the spelling makes typing lag. */
const MAX_SPELLCHECKED_LENGTH = 20_000;

function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

/** Where a brief is typed, and where a file is dropped, pasted or chosen. */
export function BriefBox({ brief, label, placeholder, large }: BriefBoxProps): ReactNode {
  const { value, files } = brief;
  const picker = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") files.add([...event.dataTransfer.files]);
  }

  function onPaste(event: ClipboardEvent): void {
    const pasted = [...event.clipboardData.files];
    // A word processor puts a picture of the copied text beside the text itself.
    const isText =
      event.clipboardData.types.includes("text/plain") && pasted.every(({ type }) => type.startsWith("image/"));
    if (pasted.length === 0 || isText) return;
    event.preventDefault();
    files.add(pasted);
  }

  return (
    <div onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag} className={clsx(hovering && "bg-accent-soft")}>
      <textarea
        aria-label={label}
        placeholder={placeholder}
        autoFocus={large}
        spellCheck={value.text.length <= MAX_SPELLCHECKED_LENGTH}
        value={value.text}
        onChange={(event) => brief.type(event.target.value)}
        onKeyDown={submitOnControlEnter}
        onPaste={onPaste}
        className={clsx(
          "block field-sizing-content max-h-[40dvh] w-full resize-none px-3 py-4 outline-hidden sm:px-5",
          large ? "text-figure/6.5 min-h-40 sm:min-h-52" : "text-heading min-h-20",
        )}
      />
      <div className="flex items-center gap-x-3 px-3 py-2 sm:px-5">
        <Button size="small" icon={Paperclip} busy={files.busy} onClick={() => picker.current?.click()}>
          Add a file
        </Button>
        <p className="text-detail text-text-3">
          Or drop one here: Markdown, text, Word or PDF, up to {MAX_FILE_MEGABYTES} MB with {MAX_TEXT_MEGABYTES} MB of
          text. Name one in the repository as <code className="mono">@docs/spec.md</code>.
        </p>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.length) files.add([...target.files]);
            // Or choosing the same file again would do nothing.
            target.value = "";
          }}
        />
      </div>
    </div>
  );
}
