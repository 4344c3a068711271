import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatMoney } from "@/app/_ui/format";
import { counted } from "@/lib/core/text";
import { useRun } from "../_run/run-context";

/** The way back from a child. */
export function ParentBanner(): ReactNode {
  const { parent, usage } = useRun();
  if (!parent) return null;
  const { id, title, part, parts, inherited } = parent;
  return (
    <nav aria-label="The whole run" className="text-detail text-text-3 flex flex-wrap gap-x-3 px-4 pt-3 md:px-5">
      <Link href={`/runs/${id}?tab=parts`} className="link flex min-h-6 min-w-0 items-center gap-1.5 font-medium">
        <ArrowLeft size={13} className="shrink-0" />
        <span className="truncate">
          Part {part} of {parts} of “{title}”
        </span>
      </Link>
      <p className="self-center">
        This part has spent {formatMoney(usage.usd)}.
        {inherited > 0 &&
          ` Its verification also runs ${counted(inherited, "criterion", "criteria")} of earlier parts.`}
      </p>
    </nav>
  );
}
