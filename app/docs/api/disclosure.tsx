import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  summary: ReactNode;
  /** Of the summary. */
  className?: string;
  children: ReactNode;
}

/** Renders its children only while it is open: the whole reference has thousands of fields. */
export function Disclosure({ summary, className, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={clsx("flex list-none gap-2 -outline-offset-2", className)}>
        <ChevronRight size={14} className={clsx("text-text-3 mt-0.75", open && "rotate-90")} />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
