/** Over HTTP/1.1 a browser has six connections to a server for all of its tabs. The rest are for requests. */
export const SEATS = 3;
const RENEW_MS = 2_000;
/** A tab that crashes says no goodbye. */
export const CLAIM_MS = 3 * RENEW_MS;

interface Claim {
  id: number;
  /** When it was last wanted, or null once it is given up. The latest claims have the seats. */
  since: number | null;
}

export interface Seat {
  /** Moves ahead of every other claim. */
  prefer(): void;
  leave(): void;
}

/**
 * Shares the right to keep a stream open among all the tabs of a browser. A new claim is seated at once, and `onChange`
 * says when that changes. Web Locks would do this, but not over plain HTTP.
 */
export function claimSeat(onChange: (seated: boolean) => void): Seat {
  const channel = new BroadcastChannel("proofline.streams");
  const others = new Map<number, { since: number; heardAt: number }>();
  const id = Math.random();
  let since = Date.now();
  let seated = true;

  function announce(): void {
    channel.postMessage({ id, since } satisfies Claim);
    review();
  }

  function review(): void {
    for (const [other, { heardAt }] of others) if (Date.now() - heardAt > CLAIM_MS) others.delete(other);
    const ahead = [...others].filter(([other, claim]) => (claim.since - since || other - id) > 0);
    const hasSeat = ahead.length < SEATS;
    if (hasSeat !== seated) onChange((seated = hasSeat));
  }

  channel.onmessage = ({ data }: MessageEvent<Claim>) => {
    if (data.since === null) others.delete(data.id);
    else others.set(data.id, { since: data.since, heardAt: Date.now() });
    review();
  };
  const renewing = setInterval(announce, RENEW_MS);
  announce();

  return {
    prefer() {
      since = Date.now();
      announce();
    },
    leave() {
      clearInterval(renewing);
      channel.postMessage({ id, since: null } satisfies Claim);
      channel.close();
    },
  };
}
