import { workflowSchema } from "@/lib/contracts/words";
import type { ScriptedModel } from "@/lib/scripted-model";
import { until } from "../support/until";
import type { Cluster } from "./cluster";
import { type DrivenRun, driveRun } from "./drive-run";
import { inflict } from "./inflict";
import type { Aftermath } from "./invariants";
import { type PastLease, READ_LEASES, recoveries } from "./lease-history";
import { sessionDirectories, strayProcesses } from "./leftovers";
import type { Fault } from "./schedule";
import type { Tenant } from "./tenant";

/** From the last fault. */
const FINISH_MS = 10 * 60_000;
/** Workers look for abandoned sessions on a timer. */
const TIDY_SECONDS = 45;

interface Chaos {
  cluster: Cluster;
  model: ScriptedModel;
  /** Each has one run of every workflow going at all times. */
  tenants: Tenant[];
  schedule: Fault[];
  onFault?: (fault: Fault, finishedRuns: number) => void;
}

export interface ChaosResult extends Aftermath {
  /** In seconds, one for each lease that ran out. */
  recoveries: number[];
}

/** Keeps runs going for as long as the faults last, and then lets them finish. */
export async function runChaos({ cluster, model, tenants, schedule, onFault }: Chaos): Promise<ChaosResult> {
  const runs: DrivenRun[] = [];
  const giveUp = new AbortController();
  let raging = true;

  const faults = inflict(cluster, schedule, (fault) => onFault?.(fault, runs.length)).finally(() => {
    raging = false;
    setTimeout(() => giveUp.abort(), FINISH_MS).unref();
  });
  const seats = tenants.flatMap((tenant) =>
    workflowSchema.options.map(async (workflow) => {
      do runs.push(await driveRun(tenant, workflow, giveUp.signal));
      while (raging);
    }),
  );
  const [deaths] = await Promise.all([faults, ...seats]);

  // What is still there afterwards is for the invariants to name.
  const isTidy = () => sessionDirectories(cluster).length === 0 && strayProcesses(cluster).length === 0;
  await until("the workers to tidy up", isTidy, TIDY_SECONDS).catch(() => undefined);
  return { cluster, model, runs, recoveries: recoveries(await cluster.query<PastLease>(READ_LEASES), deaths) };
}
