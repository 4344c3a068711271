import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";
import { DEFAULT_BUDGET_USD } from "@/lib/contracts/runs";
import { type Autonomy, CLI_NAMES, type Workflow } from "@/lib/contracts/words";
import { Field, Select } from "../field";
import { optionalNumber } from "../form";
import { formatPrice } from "../format";
import { PipelineOptions } from "../pipeline/pipeline-options";
import { Choices, type Described } from "./choices";
import { SPLIT_MODES, SplitOptions } from "./split-options";
import type { Brief } from "./use-brief";

export const AUTONOMIES: Described<Autonomy> = {
  supervised: {
    label: "Supervised",
    detail: "You answer questions, and approve the criteria, the plan and each milestone.",
  },
  standard: { label: "Standard", detail: "You answer questions, then approve the criteria and the plan together." },
  full: { label: "Full", detail: "Questions take their recommended answers. The run waits only when it must." },
};

const WORKFLOWS: Described<Workflow> = {
  solo: { label: "Solo", detail: "One agent builds each task. It is the quickest and costs the least." },
  crew: { label: "Crew", detail: "Agents of several vendors build each task and review each other as they go." },
  pipeline: { label: "Pipeline", detail: "Each task passes through a chain of roles, such as architect and tester." },
};

export function RunOptions({ brief }: { brief: Brief }): ReactNode {
  const { value, change, projectId, vendors = [] } = brief;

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
        <Chosen label="Autonomy">{AUTONOMIES[value.autonomy].label}</Chosen>
        <Chosen label="Budget">{formatPrice(optionalNumber(value.usd) ?? DEFAULT_BUDGET_USD)}</Chosen>
        <Chosen label="Workflow">{WORKFLOWS[value.workflow].label}</Chosen>
        <Chosen label="Splitting">{value.cuts ? "Adjusted" : SPLIT_MODES[value.mode].label}</Chosen>
      </div>
      <Collapsible.Content className="mt-3 space-y-4">
        <Choices
          legend="Autonomy"
          options={AUTONOMIES}
          recommended="standard"
          value={value.autonomy}
          onChange={(autonomy) => change({ autonomy })}
        />
        <div className="grid grid-cols-2 gap-x-2 gap-y-4 sm:grid-cols-4">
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
        <Choices
          legend="Workflow"
          options={WORKFLOWS}
          recommended="solo"
          value={value.workflow}
          onChange={(workflow) => change({ workflow })}
        />
        {value.workflow === "pipeline" && <PipelineOptions projectId={projectId} value={value} onChange={change} />}
        <SplitOptions brief={brief} />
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
