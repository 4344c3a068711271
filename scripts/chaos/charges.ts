export interface Charge {
  serial: number;
  estimated: boolean;
  tokens: number;
}

interface Witnessed {
  /** The serials of the requests that reached the model. */
  served: number[];
  /** How often a worker took a phase that asks a model. */
  sessions: number;
  /** The tokens of all runs, as people see them. */
  shown: number;
}

/** Each request has one charge: its own count, or an estimate where a fault cut it off, and its session with it. */
export function wrongCharges(charges: Charge[], { served, sessions, shown }: Witnessed): string[] {
  const uncharged = new Set(served);
  const breaches = charges
    .filter(({ serial, estimated }) => !estimated && !uncharged.delete(serial))
    .map(({ serial }) => `Request ${serial} is charged more often than it was made.`);

  const estimates = charges.filter(({ estimated }) => estimated).length;
  if (uncharged.size > estimates) breaches.push(`${uncharged.size - estimates} requests are not charged.`);
  if (estimates > sessions) breaches.push(`${estimates} estimates stand, of only ${sessions} sessions.`);
  const charged = charges.reduce((sum, { tokens }) => sum + tokens, 0);
  if (shown !== charged) breaches.push(`The runs show ${shown} tokens, and ${charged} are charged.`);
  return breaches;
}
