import clsx from "clsx";
import type { ReactNode } from "react";
import type { Point, Stop } from "./proof-line";

const WIDTH = 168;
const START = 16;
const FIRST_TASK = 56;
const END = WIDTH - 14;
const LABEL_ROOM = 19;
const HEXAGON = "M0-5.5 4.8-2.75v5.5L0 5.5l-4.8-2.75v-5.5z";

function place(index: number, count: number): number {
  if (index === 0) return START;
  if (count === 2) return END;
  return FIRST_TASK + ((END - FIRST_TASK) * (index - 1)) / (count - 2);
}

/** With many tasks, only as many labels as fit, counted back from the last. */
export function StopLabels({ stops, className }: { stops: Stop[]; className: string }): ReactNode {
  const every = Math.max(1, Math.ceil((LABEL_ROOM * (stops.length - 2)) / (END - FIRST_TASK)));
  return (
    <svg aria-hidden width={WIDTH} height={16} className={clsx("text-tag overflow-visible fill-current", className)}>
      {stops.map(
        ({ label }, index) =>
          (index === 0 || (stops.length - 1 - index) % every === 0) && (
            <text key={index} x={place(index, stops.length)} y={12} textAnchor="middle">
              {index === 0 ? label : label.slice(0, 4)}
            </text>
          ),
      )}
    </svg>
  );
}

/** The words beside it say the same, so screen readers skip it. */
export function ProofLineDrawing({ points, className }: { points: Point[]; className: string }): ReactNode {
  const x = (index: number): number => place(index, points.length);
  const untried = points.slice(1).every((point) => point.verdict === null);
  return (
    <svg aria-hidden width={WIDTH} height={16} viewBox={`0 -8 ${WIDTH} 16`} strokeLinecap="round" className={className}>
      {points.slice(1).map((point, from) => {
        const holds = points[from]?.verdict === "pass" && point.verdict === "pass";
        const dotted = untried || points.slice(0, from + 1).some((earlier) => earlier.head);
        return (
          <path
            key={from}
            d={`M${x(from)} 0H${x(from + 1)}`}
            strokeWidth={dotted ? 1.2 : 2}
            strokeDasharray={dotted ? "0.5 4" : undefined}
            className={holds ? "stroke-proven" : dotted ? "stroke-control" : "stroke-line"}
          />
        );
      })}
      {points.map((point, index) => (
        <g key={index} transform={`translate(${x(index)})`}>
          {point.caught && point.verdict !== "fail" && <Cross x={point.verdict || point.head ? -11 : 0} />}
          <PointMark {...point} />
        </g>
      ))}
    </svg>
  );
}

function PointMark({ verdict, head }: Point): ReactNode {
  if (verdict === "fail") return <Cross x={0} />;
  const look = verdict === "pass" ? "fill-proven" : "fill-surface stroke-control";
  if (head) return <path d={HEXAGON} className={look} />;
  return verdict && <circle r={3} className={look} />;
}

function Cross({ x }: { x: number }): ReactNode {
  return (
    <>
      <circle cx={x} r={5.5} className="fill-surface" />
      <path d={`M${x - 3}-3l6 6m0-6-6 6`} strokeWidth={1.5} className="stroke-failed" />
    </>
  );
}
