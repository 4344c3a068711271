import type { ReactNode } from "react";
import { Card } from "@/app/_shell/page-parts";
import { type Preset, PRESETS, presetSchema } from "@/lib/contracts/network";
import { CheckboxRow } from "../checkbox-row";

interface PresetsProps {
  chosen: Preset[];
  disabled: boolean;
  onChange: (chosen: Preset[]) => void;
}

export function Presets({ chosen, disabled, onChange }: PresetsProps): ReactNode {
  return (
    <fieldset className="min-w-0" disabled={disabled}>
      <legend className="sr-only">Presets</legend>
      <Card className="divide-y">
        {presetSchema.options.map((preset) => (
          <CheckboxRow
            key={preset}
            label={PRESETS[preset].label}
            detail={PRESETS[preset].hosts.join(", ")}
            checked={chosen.includes(preset)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, preset] : chosen.filter((other) => other !== preset))
            }
          />
        ))}
      </Card>
    </fieldset>
  );
}
