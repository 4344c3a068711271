import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startScriptedModel } from "@/lib/scripted-model";
import { removeSandboxFolder } from "@/lib/sessions/directory";
import { type Cluster, startCluster, stopCluster } from "../chaos/cluster";
import { STEP_BUILDER, withSerialCosts } from "../chaos/model";
import { readChaosOptions } from "../chaos/options";
import { reportOn } from "../chaos/report";
import { runChaos } from "../chaos/run-chaos";
import { type Fault, scheduleOf } from "../chaos/schedule";
import { signUpTenant } from "../chaos/tenant";
import { stopRequested } from "../launch/stop-request";
import { buildProduct } from "../setup/build";
import { prepareMachine } from "../setup/machine";

/** Fails if an invariant breaks, and then keeps the folder with the logs. */
export async function main(args: string[]): Promise<void> {
  const { faults, seed } = readChaosOptions(args);
  await prepareMachine({ postgres: true, redis: true, browser: false });
  await buildProduct();

  const folder = mkdtempSync(join(tmpdir(), "proofline-chaos-"));
  // Under root, Postgres and the sandboxes run as other users.
  chmodSync(folder, 0o711);
  console.log(`Seed ${seed}, in ${folder}`);
  const cluster = await startCluster(folder);
  const interrupted = stopRequested().then(() => false);
  const held = await Promise.race([holdsUnder(cluster, scheduleOf(seed, faults)), interrupted]).finally(() =>
    stopCluster(cluster),
  );

  if (held) await removeSandboxFolder(folder);
  else console.log(`\nThe logs are in ${folder}.`);
  console.log(`To repeat these faults: npm run chaos -- --faults ${faults} --seed ${seed}`);
  process.exitCode = held ? 0 : 1;
}

async function holdsUnder(cluster: Cluster, schedule: Fault[]): Promise<boolean> {
  const model = await startScriptedModel(withSerialCosts(STEP_BUILDER));
  const tenants = [await signUpTenant(cluster, model), await signUpTenant(cluster, model)];
  const since = performance.now();
  const elapsed = () => `${Math.round((performance.now() - since) / 1000)} s`;
  const onFault = (fault: Fault, finishedRuns: number) =>
    console.log(
      `${schedule.indexOf(fault) + 1}/${schedule.length} ${fault.kind} (${elapsed()}, runs finished: ${finishedRuns})`,
    );

  const { text, held } = await reportOn(await runChaos({ cluster, model, tenants, schedule, onFault }), schedule);
  console.log(`\nTime: ${elapsed()}\n${text}`);
  return held;
}
