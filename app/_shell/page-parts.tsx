import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

interface HeadingProps {
  title: string;
  /** A few words beside the title. */
  detail?: ReactNode;
  /** A sentence under it. */
  description?: ReactNode;
  actions?: ReactNode;
}

function Heading({
  title,
  detail,
  description,
  actions,
}: Omit<HeadingProps, "title"> & { title: ReactNode }): ReactNode {
  return (
    <>
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-3">
          {title}
          {detail && <div className="text-text-3">{detail}</div>}
        </div>
        {actions && <div className="flex min-w-0 items-center gap-2">{actions}</div>}
      </div>
      {description && <p className="text-text-2 mt-0.5 max-w-2xl">{description}</p>}
    </>
  );
}

export function PageHeading({ title, ...rest }: HeadingProps): ReactNode {
  return (
    <div className="mb-4">
      <Heading title={<h1 className="text-title font-semibold wrap-anywhere">{title}</h1>} {...rest} />
    </div>
  );
}

/** A page that is read rather than scanned, so its lines are kept short. */
export function NarrowPage({ children, ...heading }: HeadingProps & { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-200">
      <PageHeading {...heading} />
      {children}
    </div>
  );
}

export function Section({ title, children, ...rest }: HeadingProps & { children: ReactNode }): ReactNode {
  return (
    <section className="mt-7 first:mt-0">
      <Heading title={<h2 className="text-figure font-semibold">{title}</h2>} {...rest} />
      <div className="mt-3">{children}</div>
    </section>
  );
}

export function Card({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("rounded-card overflow-hidden border", className)} {...rest} />;
}
