import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { EvidenceDetail } from "@/lib/contracts/run-records";
import { counted } from "@/lib/core/text";
import { Disclosure } from "../_run/disclosure";

const MAX_SHOWN = 500;

const MARKS = {
  failed: <X size={12} role="img" aria-label="Failed" className="text-failed mt-0.75" />,
  skipped: <Minus size={12} role="img" aria-label="Skipped" className="text-text-3 mt-0.75" />,
  passed: <Check size={12} role="img" aria-label="Passed" className="text-proven mt-0.75" />,
};

const OUTCOMES = ["failed", "skipped", "passed"] as const;

/** Test by test or diagnostic by diagnostic, failures first. */
export function TestResults({ tests, diagnostics }: NonNullable<EvidenceDetail["report"]>): ReactNode {
  const groups = [
    { outcome: "failed" as const, names: diagnostics ?? [], count: counted(diagnostics?.length ?? 0, "diagnostic") },
    ...OUTCOMES.map((outcome) => {
      const names = tests?.[outcome] ?? [];
      return { outcome, names, count: `${counted(names.length, "test")} ${outcome}` };
    }),
  ].filter(({ names }) => names.length > 0);
  const rows = groups.flatMap(({ outcome, names }) => names.map((name) => ({ outcome, name })));
  if (rows.length === 0) return null;

  return (
    <Disclosure
      openAtFirst={rows[0]?.outcome === "failed"}
      className="text-detail col-span-full border-t"
      summaryClassName="min-h-8 px-3.5 font-medium"
      summary={groups.map(({ count }) => count).join(", ")}
    >
      <ul
        aria-label="Results"
        tabIndex={0}
        className="max-h-56 space-y-1 overflow-y-auto px-3.5 pb-2.5 -outline-offset-2"
      >
        {rows.slice(0, MAX_SHOWN).map(({ outcome, name }, index) => (
          <li key={index} className="mono text-text-2 flex gap-2 wrap-anywhere">
            {MARKS[outcome]} {name}
          </li>
        ))}
        {rows.length > MAX_SHOWN && <li className="text-text-3">And {rows.length - MAX_SHOWN} more.</li>}
      </ul>
    </Disclosure>
  );
}
