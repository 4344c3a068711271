import type { CycleView, Part, TimelineView } from "@/lib/contracts/crew";
import { CLI_NAMES } from "@/lib/contracts/words";
import { SIGNAL_NAMES } from "./words";

/** What happened to one agent. */
export interface Note {
  at: string;
  part: Part;
  title: string;
  text: string;
}

type Entry = Note | { at: string; cycle: CycleView };

/** Oldest first. A signal comes before the review that it starts, in the same instant. */
export function entriesOf({ crew, cycles }: TimelineView): Entry[] {
  const signals = (crew?.signals ?? []).map(({ name, ...signal }) => ({ ...signal, title: SIGNAL_NAMES[name] }));
  const handovers = (crew?.members ?? []).flatMap(({ part, handovers }) =>
    handovers.map(({ from, to, at }) => ({
      at,
      part,
      title: "Handed on",
      text: `From ${CLI_NAMES[from]} to ${CLI_NAMES[to]}, with the work so far.`,
    })),
  );
  const reviews = cycles.map((cycle) => ({ at: cycle.startedAt, cycle }));
  return [...signals, ...handovers, ...reviews].sort((one, other) => one.at.localeCompare(other.at));
}
