import type { ReactNode } from "react";
import { DEFAULT_SPLIT, SPLIT_RANGES, type SplitMode } from "@/lib/contracts/briefs";
import { Field, Select } from "../field";
import type { BriefDraft } from "./brief-draft";
import { Choices, type Described } from "./choices";
import type { Brief } from "./use-brief";

export const SPLIT_MODES: Described<SplitMode> = {
  auto: { label: "When long", detail: "A long brief, or one with many headings, runs part by part." },
  always: { label: "Always", detail: "Each section runs as a part. Small ones are joined." },
  never: { label: "Never", detail: "The brief is one run, however long or complex it is." },
};

const LEVELS = [1, 2, 3, 4, 5, 6];

export function SplitOptions({ brief: { value, change } }: { brief: Brief }): ReactNode {
  // New settings are a request for a new split.
  const set = (settings: Partial<BriefDraft>) => change({ ...settings, cuts: null });
  const numberField = (name: "size" | "headings", label: string) => (
    <Field
      label={label}
      type="number"
      min={SPLIT_RANGES[name][0]}
      max={SPLIT_RANGES[name][1]}
      placeholder={String(DEFAULT_SPLIT[name])}
      value={value[name]}
      onChange={({ target }) => set({ [name]: target.value })}
    />
  );
  return (
    <>
      <Choices
        legend="Splitting"
        options={SPLIT_MODES}
        recommended="auto"
        value={value.mode}
        onChange={(mode) => set({ mode })}
      />
      {value.mode !== "never" && (
        <div className="grid grid-cols-2 gap-x-2 gap-y-4 sm:grid-cols-3">
          <Select label="Cut at headings" value={value.level} onChange={({ target }) => set({ level: target.value })}>
            {LEVELS.map((level) => (
              <option key={level} value={level}>
                Down to level {level} ({"#".repeat(level)})
              </option>
            ))}
          </Select>
          {numberField("size", "Most characters in a part")}
          {value.mode === "auto" && numberField("headings", "Most headings in a part")}
        </div>
      )}
    </>
  );
}
