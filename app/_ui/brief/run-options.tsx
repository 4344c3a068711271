import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";
import { DEFAULT_BUDGET_USD } from "@/lib/contracts/runs";
import { type Autonomy, autonomySchema, CLI_NAMES } from "@/lib/contracts/words";
import { Field, Select } from "../field";
import { optionalNumber } from "../form";
import { formatPrice } from "../format";
import { Option } from "../option";
import type { Brief } from "./use-brief";

const AUTONOMIES: Record<Autonomy, { label: string; detail: string }> = {
  supervised: {
    label: "Supervised",
    detail: "You answer questions, and approve the criteria, the plan and each milestone.",
  },
  standard: { label: "Standard", detail: "You answer questions, then approve the criteria and the plan together." },
  full: { label: "Full", detail: "Questions take their recommended answers. The run waits only when it must." },
};

export function RunOptions({ brief }: { brief: Brief }): ReactNode {
  const { value, change, vendors = [] } = brief;
  const chosen = AUTONOMIES[value.autonomy];

  const vendorChoice = (role: "executor" | "reviewer", label: string) => (
    <Select label={label} value={value[role]} onChange={(event) => change({ [role]: event.target.value })}>
      <option value="">Any vendor</option>
      {vendors.map((vendor) => (
        <option key={vendor} value={vendor}>
          {CLI_NAMES[vendor]}
        </option>
      ))}
    </Select>
  );

  return (
    <Collapsible.Root className="mt-2">
      <div className="text-detail text-text-3 flex flex-wrap items-center gap-x-4 px-1">
        <Collapsible.Trigger className="group rounded-control text-text-2 hover:text-text flex h-7 items-center gap-2 font-medium">
          <ChevronRight size={14} className="group-aria-expanded:rotate-90" /> Options
        </Collapsible.Trigger>
        <Chosen label="Autonomy">{chosen.label}</Chosen>
        <Chosen label="Budget">{formatPrice(optionalNumber(value.usd) ?? DEFAULT_BUDGET_USD)}</Chosen>
        <p className="sm:ml-auto">{chosen.detail}</p>
      </div>
      <Collapsible.Content>
        <fieldset className="mt-3">
          <legend className="text-detail text-text-2 mb-1.5 font-medium">Autonomy</legend>
          <div className="grid gap-2 sm:grid-cols-3">
            {autonomySchema.options.map((autonomy) => (
              <Option
                key={autonomy}
                name="autonomy"
                {...AUTONOMIES[autonomy]}
                recommended={autonomy === "standard"}
                checked={autonomy === value.autonomy}
                onChange={() => change({ autonomy })}
              />
            ))}
          </div>
        </fieldset>
        <div className="mt-4 grid grid-cols-2 gap-x-2 gap-y-4 sm:grid-cols-4">
          <Field
            label="Budget in dollars"
            type="number"
            min={0.01}
            step={0.01}
            placeholder={String(DEFAULT_BUDGET_USD)}
            value={value.usd}
            onChange={(event) => change({ usd: event.target.value })}
          />
          <Field
            label="Budget in tokens"
            type="number"
            min={1}
            placeholder="No limit"
            value={value.tokens}
            onChange={(event) => change({ tokens: event.target.value })}
          />
          {vendors.length > 1 && vendorChoice("executor", "First choice to build")}
          {vendors.length > 1 && vendorChoice("reviewer", "First choice to review")}
        </div>
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

function Chosen({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <p>
      {label} <span className="text-text-2 font-medium">{children}</span>
    </p>
  );
}
