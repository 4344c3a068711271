import { AppError } from "@/lib/contracts/errors";

interface Bounds {
  atOnce: number;
  /** Waiting or at work. */
  perOwner: number;
  inAll: number;
}

interface Waiter {
  owner: string;
  begin: () => void;
}

type TakeTurn = <Result>(owner: string, work: () => Promise<Result>) => Promise<Result>;

/** A bounded queue in which each owner has one turn at a time, so that nobody's slow files hold up everyone. */
export function turns({ atOnce, perOwner, inAll }: Bounds): TakeTurn {
  const working = new Set<string>();
  const waiting = new Set<Waiter>();

  function admit(): void {
    for (const waiter of waiting) {
      if (working.size >= atOnce || working.has(waiter.owner)) continue;
      waiting.delete(waiter);
      working.add(waiter.owner);
      waiter.begin();
    }
  }

  return async (owner, work) => {
    const owners = [...working, ...[...waiting].map((waiter) => waiter.owner)];
    if (owners.length >= inAll || owners.filter((other) => other === owner).length >= perOwner) {
      throw new AppError("rate_limited", "Too many briefs are being read just now. Try again in a moment.");
    }
    await new Promise<void>((begin) => {
      waiting.add({ owner, begin });
      admit();
    });
    try {
      return await work();
    } finally {
      working.delete(owner);
      admit();
    }
  };
}
