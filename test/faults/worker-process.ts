import { onTestFinished } from "vitest";
import { withConnection } from "@/scripts/database/connection";
import { PATIENT_WASM } from "@/scripts/launch/node-flags";
import { startChild } from "@/scripts/services/child";
import { WORKER_BUNDLE } from "@/scripts/setup/build";
import { bundle } from "@/scripts/support/bundle.js";
import { killIfAlive } from "@/scripts/support/processes";

let built;

/** The real worker as a process of its own, on this test file's servers. `prefix` is a command that starts it. */
export async function aWorkerProcess({ env = {}, prefix = [] } = {}) {
  await (built ??= bundle("workers/worker.ts", WORKER_BUNDLE));
  const child = startChild({
    name: "The worker",
    command: [...prefix, process.execPath, PATIENT_WASM, WORKER_BUNDLE],
    env: { ...process.env, ...env },
    quiet: true,
    stopSignal: "SIGTERM",
    graceSeconds: 30,
  });
  onTestFinished(child.stop);
  async function kill() {
    killIfAlive(child.pid);
    await child.ended;
  }
  return { ...child, kill };
}

/** Sees every organisation, and does not use the product's pool. */
export const asOwner = (sql, values?) =>
  withConnection(process.env.TEST_OWNER_DATABASE_URL, async (db) => (await db.query(sql, values)).rows);

/** Spares the wait for a dead worker's leases. */
export const expireLeases = () => asOwner(`UPDATE "Phase" SET "leaseExpiresAt" = now() WHERE "leaseToken" IS NOT NULL`);
