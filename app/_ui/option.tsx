import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

interface OptionProps extends Omit<ComponentProps<"input">, "type"> {
  /** The same for every option of one question. */
  name: string;
  label: string;
  /** What choosing it leads to. */
  detail?: ReactNode;
  recommended?: boolean;
  /** On one line, where its container has the room. */
  inline?: boolean;
}

/** A radio as a card. Put the options of a question in a `fieldset`, or under `role="radiogroup"`. */
export function Option({ label, detail, recommended, inline, className, ...input }: OptionProps): ReactNode {
  return (
    <label
      className={clsx(
        "rounded-card bg-surface has-checked:border-accent has-checked:bg-accent-soft has-enabled:not-has-checked:hover:border-control flex min-w-0 gap-2 border px-3 py-2.5 has-enabled:cursor-pointer",
        className,
      )}
    >
      <input
        type="radio"
        {...input}
        className="border-control bg-surface checked:border-accent mt-0.75 size-3.5 shrink-0 appearance-none rounded-full border checked:border-4"
      />
      <span
        className={clsx(
          "min-w-0 flex-1",
          inline && "@lg:grid @lg:grid-cols-[32%_1fr_auto] @lg:items-baseline @lg:gap-x-3",
        )}
      >
        <span className={clsx("flex flex-wrap items-baseline justify-between gap-x-3", inline && "@lg:contents")}>
          <span className="font-medium wrap-anywhere">{label}</span>
          {recommended && <span className="text-detail text-accent col-3 row-1 font-medium">Recommended</span>}
        </span>
        {detail && <span className="text-detail text-text-2 mt-0.5 block wrap-anywhere">{detail}</span>}
      </span>
    </label>
  );
}
