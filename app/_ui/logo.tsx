import type { ReactNode } from "react";

export function Logo({ size = 22 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 22 22" width={size} height={size} className="shrink-0">
      <rect width="22" height="22" rx="6" className="fill-text" />
      <path d="M6 6.5v9M6 11h4" fill="none" strokeWidth="1.8" strokeLinecap="round" className="stroke-surface" />
      <path d="m14.6 7.6 2.9 1.7v3.4l-2.9 1.7-2.9-1.7V9.3z" className="fill-surface" />
    </svg>
  );
}
