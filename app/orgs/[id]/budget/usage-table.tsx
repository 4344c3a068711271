import { type ReactNode, useState } from "react";
import { Card } from "@/app/_shell/page-parts";
import { formatSpend, formatTokens } from "@/app/_ui/format";
import { SpendBar } from "@/app/_ui/meter";
import { Segmented } from "@/app/_ui/segmented";
import { type UsageGrouping, usageGroupingSchema, type UsageView } from "@/lib/contracts/usage";
import { dayInWords } from "./months";

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

const NAMING: Record<UsageGrouping, (name: string) => string> = {
  day: dayInWords,
  project: String,
  role: capitalised,
  model: String,
};

const GROUPINGS = usageGroupingSchema.options.map((value) => ({ value, label: capitalised(value) }));

export function UsageTable({ by }: Pick<UsageView, "by">): ReactNode {
  const [grouping, setGrouping] = useState<UsageGrouping>("project");
  const lines = by[grouping];
  const total = lines.reduce((sum, { usd }) => sum + usd, 0);
  return (
    <Card>
      <div className="bg-sunken border-b px-4 py-2">
        <Segmented label="Usage by" value={grouping} onChange={setGrouping} options={GROUPINGS} />
      </div>
      <table className="w-full text-right [&_:is(td,th)]:px-4 [&_:is(td,th)]:py-2 [&_th]:font-normal">
        <thead className="text-detail text-text-3">
          <tr>
            <th className="w-full text-left">{capitalised(grouping)}</th>
            <th className="max-sm:hidden">Requests</th>
            <th>Tokens</th>
            <th>Spend</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ name, requests, tokens, usd, estimated }, index) => (
            <tr key={index} className="border-t">
              <th scope="row" className="text-left wrap-anywhere">
                {NAMING[grouping](name)}
              </th>
              <td className="text-text-2 max-sm:hidden">{requests.toLocaleString("en-US")}</td>
              <td className="text-text-2">{formatTokens(tokens)}</td>
              <td>
                <div className="flex items-center justify-end gap-3">
                  <SpendBar used={usd} limit={total || 1} className="w-20 max-sm:hidden" />
                  <span className="min-w-16 font-medium">{formatSpend({ usd, estimated })}</span>
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
