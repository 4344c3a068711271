import type { ReactNode } from "react";
import type { Amendment } from "@/lib/contracts/intake";
import { listed } from "@/lib/core/text";
import { SectionHeading } from "../_run/section-heading";

export function Amendments({ amendments }: { amendments: Amendment[] }): ReactNode {
  if (amendments.length === 0) return null;
  return (
    <>
      <SectionHeading>Changed after the criteria were locked</SectionHeading>
      <ul aria-label="Amendments">
        {amendments.map(({ criteria, files, reason, approvedBy }, index) => (
          <li key={index} className="border-b px-4 py-2 wrap-anywhere">
            <p className="font-medium">{listed([...criteria, ...files]) || "The interface"}</p>
            <p className="text-detail text-text-2">
              {reason} Approved by {approvedBy}.
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
