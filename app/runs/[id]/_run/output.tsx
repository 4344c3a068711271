import clsx from "clsx";
import type { ReactNode } from "react";

const TERMINAL_CODES = /\u001b\[[0-9;?]*[A-Za-z]/g;

export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODES, "");
}

/** Text exactly as a program or an agent wrote it. It takes the focus, so that a keyboard can scroll it. */
export function Output(props: { children: string; bare?: boolean; className?: string }): ReactNode {
  return (
    <pre
      tabIndex={0}
      className={clsx(
        "mono text-text-2 overflow-y-auto wrap-anywhere whitespace-pre-wrap -outline-offset-2",
        !props.bare && "rounded-card bg-sunken border px-3 py-2",
        props.className,
      )}
    >
      {withoutTerminalCodes(props.children)}
    </pre>
  );
}
