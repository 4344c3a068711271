"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode; icon?: LucideIcon }[];
  className?: string;
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const { label, value, onChange, options, className } = props;
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className={clsx("rounded-card bg-hover relative inline-flex p-0.5", className)}
    >
      {options.map(({ value, label, icon: Icon }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          className="rounded-control text-detail text-text-2 hover:text-text aria-checked:bg-surface aria-checked:text-text aria-checked:shadow-panel inline-flex h-6 items-center gap-1.5 px-2.5 font-medium whitespace-nowrap"
        >
          {Icon && <Icon size={13} className="max-sm:hidden" />}
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
