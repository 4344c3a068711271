import type { PhaseView } from "@/lib/contracts/run-records";

/** A wait for people can last days. It is drawn no longer than this share of the time that was spent working. */
const LONGEST_GAP_SHARE = 0.03;

interface Bar {
  phase: PhaseView;
  /** Shares of the timeline's width. */
  left: number;
  width: number;
}

interface Track {
  label: string;
  bars: Bar[];
}

interface Span {
  start: number;
  end: number;
}

/** A track for the run's own phases, one for the lead and one per task, in the order in which they began. */
export function layOutTimeline(phases: PhaseView[], now: number): Track[] {
  const spans = phases
    .flatMap((phase) => {
      if (!phase.startedAt) return [];
      const start = Date.parse(phase.startedAt);
      const end = phase.endedAt ? Date.parse(phase.endedAt) : phase.status === "running" ? now : start;
      return [{ phase, start, end: Math.max(end, start + 1) }];
    })
    .sort((one, other) => one.start - other.start);
  const position = scaleWithoutWaits(spans);

  const tracks = new Map<string, Bar[]>();
  for (const { phase, start, end } of spans) {
    const label = phase.kind === "lead" ? "The lead" : (phase.taskId ?? "The run");
    const bar = { phase, left: position(start), width: position(end) - position(start) };
    tracks.set(label, [...(tracks.get(label) ?? []), bar]);
  }
  return [...tracks].map(([label, bars]) => ({ label, bars }));
}

function scaleWithoutWaits(spans: Span[]): (time: number) => number {
  const stretches: Span[] = [];
  for (const { start, end } of spans) {
    const last = stretches.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }

  const longestGap = LONGEST_GAP_SHARE * stretches.reduce((sum, { start, end }) => sum + end - start, 0);
  const drawnUpTo = (time: number): number =>
    stretches.reduce((sum, { start, end }, index) => {
      if (time < start) return sum;
      const gap = start - (stretches[index - 1]?.end ?? start);
      return sum + Math.min(gap, longestGap) + Math.min(time, end) - start;
    }, 0);
  const whole = drawnUpTo(Infinity);
  return (time) => drawnUpTo(time) / whole;
}
