import { createHash } from "node:crypto";

/** How many of each a round holds. A freeze lasts about half a round. */
const PER_ROUND = {
  "kill worker": 3,
  "freeze worker": 1,
  "drain worker": 1,
  "kill web": 3,
  "restart Postgres": 1,
  "kill Postgres": 1,
  "wipe Redis": 2,
  "restart Redis": 2,
};

const SHORTEST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2500;

export type FaultKind = keyof typeof PER_ROUND;
export const FAULT_KINDS = Object.keys(PER_ROUND) as FaultKind[];

export interface Fault {
  kind: FaultKind;
  /** Which of the two workers or web processes. */
  target: 0 | 1;
  /** Before it, from when the last fault's victim is back. */
  pauseMs: number;
}

/** The same for the same seed. It opens with each kind once. */
export function scheduleOf(seed: number, count: number): Fault[] {
  let draws = 0;
  const random = () => createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const round = FAULT_KINDS.flatMap((kind) => Array<FaultKind>(PER_ROUND[kind]).fill(kind));

  const faults: Fault[] = [];
  for (let deck = [...FAULT_KINDS]; faults.length < count; deck = deck.length > 0 ? deck : [...round]) {
    const [kind] = deck.splice(Math.floor(random() * deck.length), 1) as [FaultKind];
    const pauseMs = Math.round(SHORTEST_PAUSE_MS + random() * (LONGEST_PAUSE_MS - SHORTEST_PAUSE_MS));
    faults.push({ kind, target: random() < 0.5 ? 0 : 1, pauseMs });
  }
  return faults;
}
