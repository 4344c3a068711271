import clsx from "clsx";
import type { ReactNode } from "react";
import { Option } from "@/app/_ui/option";
import { Setting } from "./setting";

export interface Choice {
  label: string;
  detail?: string;
  recommended?: boolean;
}

interface ChoiceSettingProps<Value extends string> {
  title: string;
  description: string;
  /** The field of the form. */
  name: string;
  choices: Record<Value, Choice>;
  /** While there is none, the form cannot be sent. */
  saved: Value | null;
}

export function ChoiceSetting<Value extends string>(props: ChoiceSettingProps<Value>): ReactNode {
  const { name, choices, saved, ...setting } = props;
  const entries = Object.entries<Choice>(choices);
  return (
    <Setting {...setting}>
      <div className={clsx("grid gap-2", entries.length > 2 ? "sm:grid-cols-3" : "sm:grid-cols-2")}>
        {entries.map(([value, { label, detail, recommended }]) => (
          <Option
            key={value}
            name={name}
            value={value}
            required
            defaultChecked={value === saved}
            {...{ label, detail, recommended }}
          />
        ))}
      </div>
    </Setting>
  );
}
