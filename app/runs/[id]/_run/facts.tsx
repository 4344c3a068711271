import clsx from "clsx";
import { Fragment, type ReactNode } from "react";

/** Labels beside their values. A fact without a value is left out. */
export function Facts({ facts, className }: { facts: Record<string, ReactNode>; className?: string }): ReactNode {
  return (
    <dl className={clsx("text-detail grid grid-cols-[auto_minmax(0,1fr)] content-start gap-x-5 gap-y-1", className)}>
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-text-3">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
