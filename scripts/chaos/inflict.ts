import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { LEASE_SECONDS } from "@/lib/engine/leases";
import type { Cluster, Machine } from "./cluster";
import type { Death } from "./lease-history";
import type { Part } from "./part";
import type { Fault, FaultKind } from "./schedule";

const FREEZE_MS = (LEASE_SECONDS + 3) * 1000;
/** How long a fault waits for its worker to have something to lose. */
const AIM_MS = 1500;
/** Before the first death no run is waiting for a lease to run out, so work is sure to come. */
const FIRST_AIM_MS = 60_000;

/** Each fault follows once the last one's victim is back. Only a freeze lasts while others happen. */
export async function inflict(cluster: Cluster, schedule: Fault[], onFault: (fault: Fault) => void): Promise<Death[]> {
  const { postgres, redis, webs, workers, parts } = cluster;
  const deaths: Death[] = [];
  let frozen: Machine | undefined;
  let thawed = Promise.resolve();

  async function aim(target: 0 | 1): Promise<Machine> {
    const worker = workers[target] === frozen ? workers[target ? 0 : 1] : workers[target];
    const isBusy = `SELECT FROM chaos.lease l JOIN "Phase" p ON p."leaseToken" = l.token
                    WHERE worker = $1 AND "leaseExpiresAt" > now() AND "claimedAt" > $2`;
    const bornAt = deaths.findLast((death) => death.worker === worker.name)?.at ?? new Date(0);
    const deadline = performance.now() + (deaths.length === 0 ? FIRST_AIM_MS : AIM_MS);
    for (; performance.now() < deadline; await sleep(200)) {
      if ((await cluster.query(isBusy, [worker.name, bornAt])).length > 0) break;
    }
    return worker;
  }

  function dying(worker: Part): Part {
    deaths.push({ worker: worker.name, at: new Date() });
    return worker;
  }

  const faults: Record<FaultKind, (target: 0 | 1) => Promise<void>> = {
    "kill worker": async (target) => dying(await aim(target)).kill(),
    async "freeze worker"(target) {
      await thawed;
      const worker = (frozen = await aim(target));
      dying(worker).signal("SIGSTOP");
      thawed = sleep(FREEZE_MS).then(() => {
        worker.signal("SIGCONT");
        frozen = undefined;
      });
    },
    "drain worker": async (target) => (await aim(target)).stop(),
    "kill web": (target) => webs[target].kill(),
    "restart Postgres": () => postgres.stop(),
    "kill Postgres": () => postgres.kill(),
    "wipe Redis": () => wipe(cluster.redisUrl),
    "restart Redis": () => redis.kill(),
  };

  for (const fault of schedule) {
    await sleep(fault.pauseMs);
    await faults[fault.kind](fault.target);
    onFault(fault);
    await Promise.all(parts.map((part) => part.start()));
  }
  await thawed;
  return deaths;
}

async function wipe(url: string): Promise<void> {
  const client = new Redis(url);
  await client.flushall().finally(() => client.disconnect());
}
