import clsx from "clsx";
import type { ReactNode } from "react";
import type { CriterionView } from "@/lib/contracts/runs";

interface MarkProps {
  size?: number;
  /** Give one unless words beside the mark already say the same. */
  label?: string;
  className?: string;
}

interface Drawing {
  colour: string;
  shape: ReactNode;
}

const HEXAGON = "M8 1 14.1 4.5v7L8 15l-6.1-3.5v-7z";
const solidHexagon = <path d={HEXAGON} fill="currentColor" />;
const ring = <circle cx="8" cy="8" r="6.5" />;
const tick = <path d="m5.2 8.2 1.9 1.9 3.7-4" className="stroke-surface" strokeWidth="1.6" />;

const layers = (back: ReactNode, front: ReactNode) => (
  <>
    {back}
    {front}
  </>
);

const VERDICTS: Record<CriterionView["verdict"], Drawing> = {
  pass: { colour: "text-proven", shape: layers(solidHexagon, tick) },
  fail: {
    colour: "text-failed",
    shape: layers(
      solidHexagon,
      <path d="m5.8 5.8 4.4 4.4m0-4.4-4.4 4.4" className="stroke-surface" strokeWidth="1.6" />,
    ),
  },
  inconclusive: { colour: "text-text-2", shape: <path d={`${HEXAGON}M5.5 8h5`} /> },
  pending: { colour: "text-control", shape: <path d={HEXAGON} /> },
};

const PROGRESS = {
  done: { colour: "text-text-3", shape: layers(<circle cx="8" cy="8" r="6.5" fill="currentColor" />, tick) },
  live: {
    colour: "text-accent",
    shape: layers(ring, <path d="M8 8V4a4 4 0 1 1-4 4z" fill="currentColor" stroke="none" />),
  },
  waiting: { colour: "text-person", shape: layers(ring, <path d="M8 4.5V8l2.3 1.4" />) },
  paused: { colour: "text-text-3", shape: layers(ring, <path d="M6.4 5.8v4.4m3.2-4.4v4.4" />) },
  pending: { colour: "text-control", shape: <circle cx="8" cy="8" r="6.5" pathLength="40" strokeDasharray="2 3" /> },
  stopped: { colour: "text-text-3", shape: layers(ring, <path d="m3.6 12.4 8.8-8.8" />) },
  failed: { colour: "text-failed", shape: <path d="m4 4 8 8m0-8-8 8" /> },
} satisfies Record<string, Drawing>;

export type Progress = keyof typeof PROGRESS;

function Mark({ colour, shape, size = 16, label, className }: Drawing & MarkProps): ReactNode {
  return (
    <svg
      viewBox="0 0 16 16"
      width={size}
      height={size}
      fill="none"
      stroke="currentColor"
      strokeWidth="1.3"
      strokeLinecap="round"
      strokeLinejoin="round"
      className={clsx("shrink-0", colour, className)}
      {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })}
    >
      {shape}
    </svg>
  );
}

/** A hexagon is a verdict. */
export function VerdictMark({ verdict, ...mark }: { verdict: CriterionView["verdict"] } & MarkProps): ReactNode {
  return <Mark {...VERDICTS[verdict]} {...mark} />;
}

/** A circle is progress. */
export function ProgressMark({ state, ...mark }: { state: Progress } & MarkProps): ReactNode {
  return <Mark {...PROGRESS[state]} {...mark} />;
}
