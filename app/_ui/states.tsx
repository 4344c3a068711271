import type { UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert, type LucideIcon, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { errorMessage } from "./api";
import { Button } from "./button";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** A sentence on what will appear here, or what to do. */
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function Empty({ icon: Icon, title, children, action, className }: EmptyProps): ReactNode {
  return (
    <div className={clsx("flex flex-col items-center justify-center px-5 py-10 text-center", className)}>
      {Icon && (
        <span className="rounded-card bg-hover text-text-2 mb-3 grid size-8 place-items-center">
          <Icon size={16} />
        </span>
      )}
      <p className="font-medium wrap-anywhere">{title}</p>
      {children && <p className="text-text-3 mt-1 max-w-sm">{children}</p>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ rows = 3, className }: { rows?: number; className?: string }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={clsx("space-y-6 p-4 motion-safe:animate-pulse", className)}>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="space-y-2">
          <div className="rounded-tag bg-hover h-3 w-3/5" />
          <div className="rounded-tag bg-hover h-2.5 w-2/5" />
        </div>
      ))}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  const retry = onRetry && (
    <Button icon={RotateCw} onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="This could not be loaded" action={retry}>
        {errorMessage(error)}
      </Empty>
    </div>
  );
}

/** Why a form was refused. Shows nothing without an error. */
export function InlineError({ error, className }: { error: unknown; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className={clsx("rounded-card bg-failed-soft text-failed flex gap-2 px-3 py-2", className)}>
      <CircleAlert size={14} className="mt-0.75" />
      <span className="min-w-0 wrap-anywhere whitespace-pre-line">{errorMessage(error)}</span>
    </p>
  );
}

/** A query's three states. What was loaded stays on screen when a refresh fails. */
export function Loaded<Data>(props: {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error, refetch } = props.query;
  if (data !== undefined) return props.children(data);
  return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
}
