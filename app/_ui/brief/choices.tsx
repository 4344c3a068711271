import type { ReactNode } from "react";
import { Option } from "../option";

export type Described<Value extends string> = Record<Value, { label: string; detail: string }>;

interface ChoicesProps<Value extends string> {
  legend: string;
  options: Described<Value>;
  recommended: Value;
  value: Value;
  onChange: (value: Value) => void;
}

/** One of three, each with a sentence on what it leads to. */
export function Choices<Value extends string>(props: ChoicesProps<Value>): ReactNode {
  const { legend, options, recommended, value, onChange } = props;
  return (
    <fieldset>
      <legend className="text-detail text-text-2 mb-1.5 font-medium">{legend}</legend>
      <div className="grid gap-2 sm:grid-cols-3">
        {(Object.keys(options) as Value[]).map((option) => (
          <Option
            key={option}
            name={legend}
            {...options[option]}
            recommended={option === recommended}
            checked={option === value}
            onChange={() => onChange(option)}
          />
        ))}
      </div>
    </fieldset>
  );
}
