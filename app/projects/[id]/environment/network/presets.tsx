import type { ReactNode } from "react";
import { type Preset, PRESETS, presetSchema } from "@/lib/contracts/network";

interface PresetsProps {
  chosen: Preset[];
  disabled: boolean;
  onChange: (chosen: Preset[]) => void;
}

export function Presets({ chosen, disabled, onChange }: PresetsProps): ReactNode {
  return (
    <fieldset className="grid min-w-0 gap-2 sm:grid-cols-2 lg:grid-cols-3" disabled={disabled}>
      <legend className="sr-only">Presets</legend>
      {presetSchema.options.map((preset) => (
        <label
          key={preset}
          className="rounded-card bg-surface has-checked:border-accent has-checked:bg-accent-soft has-enabled:not-has-checked:hover:border-control flex min-w-0 gap-2 border px-3 py-2.5 has-enabled:cursor-pointer"
        >
          <input
            type="checkbox"
            className="accent-accent mt-0.75 size-3.5 shrink-0"
            checked={chosen.includes(preset)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, preset] : chosen.filter((other) => other !== preset))
            }
          />
          <span className="min-w-0">
            <span className="block font-medium">{PRESETS[preset].label}</span>
            <span className="text-detail text-text-2 wrap-anywhere">{PRESETS[preset].hosts.join(", ")}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
