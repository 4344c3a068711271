import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { type Tone, TONE_SOFT } from "./tone";

export function Tag({ tone = "neutral", className, ...rest }: { tone?: Tone } & ComponentProps<"span">): ReactNode {
  return (
    <span
      className={clsx(
        "rounded-tag text-tag inline-flex h-4.5 shrink-0 items-center gap-1 px-1.5 font-medium whitespace-nowrap",
        TONE_SOFT[tone],
        className,
      )}
      {...rest}
    />
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="rounded-tag bg-surface text-tag text-text-2 inline-flex h-4.5 min-w-5 shrink-0 items-center justify-center border px-1.5 font-sans">
      {children}
    </kbd>
  );
}
