import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export function Panel({ className, ...rest }: ComponentProps<"section">): ReactNode {
  return (
    <section
      className={clsx("rounded-panel bg-surface shadow-panel min-w-0 overflow-hidden border", className)}
      {...rest}
    />
  );
}

/** `detail` follows the title; children go at the right. */
export function PanelHeader(props: { title: ReactNode; detail?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-1.5">
      <h2 className="font-semibold">{props.title}</h2>
      {props.detail && <span className="text-detail text-text-3">{props.detail}</span>}
      {props.children && (
        <div className="text-detail text-text-3 ml-auto flex items-center gap-2">{props.children}</div>
      )}
    </div>
  );
}
