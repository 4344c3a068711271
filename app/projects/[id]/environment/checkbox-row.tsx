import type { ComponentProps, ReactNode } from "react";

interface CheckboxRowProps extends Omit<ComponentProps<"input">, "type"> {
  label: ReactNode;
  detail: ReactNode;
}

export function CheckboxRow({ label, detail, ...input }: CheckboxRowProps): ReactNode {
  return (
    <label className="flex gap-2.5 px-3 py-2 has-enabled:cursor-pointer">
      <input type="checkbox" {...input} className="accent-accent mt-0.75 size-3.5 shrink-0" />
      <span className="min-w-0 wrap-anywhere">
        <span className="font-medium">{label}</span>
        <span className="text-detail text-text-2 block">{detail}</span>
      </span>
    </label>
  );
}
