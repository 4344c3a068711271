import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  summary: ReactNode;
  /** Followed until the person opens or closes it. */
  openAtFirst?: boolean;
  className?: string;
  summaryClassName?: string;
  children: ReactNode;
}

/** A row that opens in place. What it holds is rendered, and so fetched, only while it is open. */
export function Disclosure(props: DisclosureProps): ReactNode {
  const { summary, openAtFirst = false, className, summaryClassName, children } = props;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? openAtFirst;
  return (
    <div data-open={open || undefined} className={className}>
      <button
        type="button"
        aria-expanded={open}
        className={clsx("flex w-full items-center gap-2 text-left -outline-offset-2", summaryClassName)}
        onClick={() => setChosen(!open)}
      >
        {summary}
        <Chevron open={open} />
      </button>
      {open && children}
    </div>
  );
}

export function Chevron({ open }: { open: boolean }): ReactNode {
  return <ChevronRight size={13} className={clsx("text-text-3 transition-transform", open && "rotate-90")} />;
}
