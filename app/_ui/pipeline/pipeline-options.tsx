import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DEFAULT_PIPELINE, PRESETS } from "@/lib/core/workflows/pipeline/definition/presets";
import { errorMessage } from "../api";
import { Select } from "../field";
import { queries } from "../queries";

interface PipelineChoice {
  /** A pipeline's name. Empty for the project's default. */
  pipeline: string;
  askBeforeApply: boolean;
}

interface PipelineOptionsProps {
  /** A project that does not exist yet has the presets. */
  projectId: string | undefined;
  value: PipelineChoice;
  onChange: (part: Partial<PipelineChoice>) => void;
}

export function PipelineOptions({ projectId, value, onChange }: PipelineOptionsProps): ReactNode {
  const { data, error } = useQuery({ ...queries.pipelines(projectId ?? ""), enabled: projectId !== undefined });
  const pipelines = data?.pipelines ?? PRESETS;
  const standard = data?.default ?? DEFAULT_PIPELINE.definition.name;
  const chosen = pipelines.find(({ name }) => name === (value.pipeline || standard));

  return (
    <div className="grid gap-x-2 gap-y-4 sm:grid-cols-2">
      <Select
        label="Pipeline"
        hint={chosen?.description}
        error={error ? errorMessage(error) : undefined}
        value={value.pipeline}
        onChange={({ target }) => onChange({ pipeline: target.value })}
      >
        <option value="">The project’s default ({standard})</option>
        {pipelines.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
        {value.pipeline && !chosen && <option>{value.pipeline}</option>}
      </Select>
      <Select
        label="Applying a role’s changes"
        value={value.askBeforeApply ? "ask" : "apply"}
        onChange={({ target }) => onChange({ askBeforeApply: target.value === "ask" })}
      >
        <option value="apply">Apply without asking</option>
        <option value="ask">Ask before each apply</option>
      </Select>
    </div>
  );
}
