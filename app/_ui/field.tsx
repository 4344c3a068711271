import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelling {
  label: string;
  /** The label is then only read aloud. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  /** Of the label and the control together. */
  className?: string;
}

const CONTROL =
  "block w-full rounded-control border border-control bg-surface px-2.5 text-text focus:focus-edge disabled:border-line disabled:text-text-3 aria-invalid:border-failed";

type Wiring = Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid">;

function Labelled(props: Labelling & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const { label, hideLabel, hint, error, className, children } = props;
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx("relative min-w-0", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "text-detail text-text-2 mb-1.5 block font-medium"}>
        {label}
      </label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": error ? true : undefined })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={clsx("text-detail mt-1.5", error ? "text-failed" : "text-text-3")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Field(props: Labelling & { small?: boolean; mono?: boolean } & ComponentProps<"input">): ReactNode {
  const { label, hideLabel, hint, error, className, small, mono, ...rest } = props;
  return (
    <Labelled {...{ label, hideLabel, hint, error, className }}>
      {(wiring) => <input {...wiring} {...rest} className={clsx(CONTROL, small ? "h-7" : "h-8", mono && "mono")} />}
    </Labelled>
  );
}

export function TextArea(props: Labelling & ComponentProps<"textarea">): ReactNode {
  const { label, hideLabel, hint, error, className, ...rest } = props;
  return (
    <Labelled {...{ label, hideLabel, hint, error, className }}>
      {(wiring) => <textarea rows={3} {...wiring} {...rest} className={clsx(CONTROL, "py-1.5")} />}
    </Labelled>
  );
}

export function Select(props: Labelling & ComponentProps<"select">): ReactNode {
  const { label, hideLabel, hint, error, className, ...rest } = props;
  return (
    <Labelled {...{ label, hideLabel, hint, error, className }}>
      {(wiring) => (
        <div className="relative">
          <select {...wiring} {...rest} className={clsx(CONTROL, "h-8 appearance-none pr-7")} />
          <ChevronDown size={14} className="text-text-3 pointer-events-none absolute top-2.25 right-2" />
        </div>
      )}
    </Labelled>
  );
}
