import type { ReactNode } from "react";
import { formatElapsed } from "@/app/_ui/format";
import { useNow } from "@/app/_ui/use-now";

interface ElapsedProps {
  from: string;
  /** Without an end, it counts on. */
  to?: string | null;
  format?: (ms: number) => string;
}

export function Elapsed({ from, to, format = formatElapsed }: ElapsedProps): ReactNode {
  return to ? format(Date.parse(to) - Date.parse(from)) : <Counting from={from} format={format} />;
}

function Counting({ from, format }: { from: string; format: (ms: number) => string }): ReactNode {
  return format(Math.max(0, useNow() - Date.parse(from)));
}
