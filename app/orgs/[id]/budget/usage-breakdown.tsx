import { useQuery } from "@tanstack/react-query";
import { ChartColumn, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Card, Section } from "@/app/_shell/page-parts";
import { Button } from "@/app/_ui/button";
import { queries } from "@/app/_ui/queries";
import { Empty, Loaded } from "@/app/_ui/states";
import type { OrganisationView } from "@/lib/contracts/organisations";
import { monthAt, monthInWords } from "./months";
import { UsageChart } from "./usage-chart";
import { UsageTable } from "./usage-table";

export function UsageBreakdown({ organisation }: { organisation: OrganisationView }): ReactNode {
  const [present] = useState(() => new Date());
  const [offset, setOffset] = useState(0);
  const month = monthAt(present, offset);
  const usage = useQuery(queries.usage(organisation.id, month));
  // Earlier months may have had other limits, which are not kept.
  const budget = offset === 0 ? organisation.monthlyBudget : { usd: null, tokens: null };

  const paging = (
    <>
      <Button size="icon" icon={ChevronLeft} aria-label="The month before" onClick={() => setOffset(offset - 1)} />
      <Button
        size="icon"
        icon={ChevronRight}
        aria-label="The month after"
        disabled={offset === 0}
        onClick={() => setOffset(offset + 1)}
      />
    </>
  );
  return (
    <Section title={monthInWords(month)} actions={paging}>
      <Loaded query={usage}>
        {({ by }) =>
          by.day.length === 0 ? (
            <Card>
              <Empty icon={ChartColumn} title="Nothing was billed in this month">
                Each request to a model is counted here by day, project, role and model.
              </Empty>
            </Card>
          ) : (
            <div className="space-y-3">
              <UsageChart month={month} days={by.day} budget={budget} />
              <UsageTable by={by} />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
