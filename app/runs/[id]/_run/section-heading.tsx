import type { ReactNode } from "react";

export const SECTION_HEADING = "bg-sunken text-detail text-text-3 flex min-h-8 shrink-0 items-center border-b px-4";

export function SectionHeading({ children }: { children: ReactNode }): ReactNode {
  return <h2 className={SECTION_HEADING}>{children}</h2>;
}
