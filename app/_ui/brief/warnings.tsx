import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return warnings.map((warning, index) => (
    <p key={index} className="bg-person-soft text-person flex gap-2 px-4 py-2">
      <TriangleAlert size={14} className="mt-0.75" />
      <span className="min-w-0 wrap-anywhere">{warning}</span>
    </p>
  ));
}
