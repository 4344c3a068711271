import { type ReactNode, useState } from "react";
import { Card } from "@/app/_shell/page-parts";
import { Segmented } from "@/app/_ui/segmented";
import type { OrganisationView } from "@/lib/contracts/organisations";
import type { UsageLine } from "@/lib/contracts/usage";
import { MEASURES } from "./measures";
import { dayInWords, daysOf } from "./months";

interface UsageChartProps {
  month: string;
  /** Those with any usage, in order. */
  days: UsageLine[];
  budget: OrganisationView["monthlyBudget"];
}

const UNITS = MEASURES.map(({ unit, label }) => ({ value: unit, label }));

/** The month's running total, climbing towards its limit. The dark top of each column is that day's own part. */
export function UsageChart({ month, days, budget }: UsageChartProps): ReactNode {
  const [unit, setUnit] = useState<"usd" | "tokens">("usd");
  const { formatUsed, formatLimit } = MEASURES.find((measure) => measure.unit === unit) ?? MEASURES[0];
  const sumOf = (lines: UsageLine[]) => lines.reduce((sum, line) => sum + line[unit], 0);
  const [total, limit] = [sumOf(days), budget[unit]];
  const height = (amount: number) => `${(amount / (Math.max(total, limit ?? 0) || 1)) * 100}%`;
  const lastUsed = days.at(-1)?.name ?? "";

  return (
    <Card className="p-4 sm:p-5">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-detail text-text-3 flex items-center gap-1.5">
          <span className="bg-accent size-2 rounded-xs" /> That day
          <span className="bg-accent/20 ml-3 size-2 rounded-xs" /> The days before
        </p>
        <Segmented label="Measure" value={unit} onChange={setUnit} options={UNITS} />
      </div>
      <div
        role="img"
        aria-label={`The running total reaches ${formatUsed(total)}${limit === null ? "" : ` of ${formatLimit(limit)}`}`}
        className="text-tag text-text-3 relative mt-8 mb-5 flex h-40 gap-px border-b sm:gap-1"
      >
        <div
          className="border-control absolute inset-x-0 border-t border-dashed"
          style={{ bottom: height(limit ?? total) }}
        >
          <span className="absolute bottom-1">
            {limit === null ? `${formatUsed(total)} in all` : `Limit ${formatLimit(limit)}`}
          </span>
        </div>
        {daysOf(month).map((day, index) => {
          const own = sumOf(days.filter(({ name }) => name === day));
          const earlier = day <= lastUsed ? sumOf(days.filter(({ name }) => name < day)) : 0;
          return (
            <div
              key={day}
              title={`${dayInWords(day)}: ${formatUsed(own)}`}
              className="relative flex flex-1 flex-col justify-end"
            >
              {own > 0 && <div className="bg-accent min-h-0.5 rounded-t-xs" style={{ height: height(own) }} />}
              <div className="bg-accent/20" style={{ height: height(earlier) }} />
              {index % 7 === 0 && <span className="absolute top-full mt-1.5 whitespace-nowrap">{dayInWords(day)}</span>}
            </div>
          );
        })}
      </div>
    </Card>
  );
}
