import { expect, test } from "vitest";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aBareOrganisation, aStoredRun } from "@/test/stored-run";
import { createEventWriter, readEventsBefore } from "../events";
import { claimPhase, renewLease } from "../leases";
import { takenSlots } from "../slots";
import { sweep } from "../sweeper";
import { endStandalone, publishResult, readStandalone } from "./outcomes";
import { findStandalone, MAX_STANDALONE_PHASES, startStandalone, stopStandalone } from "./phases";

async function aStandalonePhase() {
  const { orgId, projectId } = await aStoredRun(await aBareOrganisation());
  const start = (subject) => startStandalone(orgId, { kind: "preview", projectId, subject, spec: { commit: subject } });
  const { id } = await start("first");
  return { orgId, projectId, id, start, read: () => findStandalone(orgId, { id }) };
}

test("a standalone phase keeps a log and a result of its own, and takes none of the runs' slots", async () => {
  const { orgId, id, read } = await aStandalonePhase();
  const slots = () => inOrganisation(orgId, (tx) => takenSlots(tx, orgId));
  expect((await read()).status).toBe("queued");

  const lease = await claimPhase(id);
  expect([await claimPhase(id), await slots()]).toEqual([null, new Set()]);
  const writer = createEventWriter(lease, () => undefined);
  await writer.write({ type: "notice", text: "Starting" });
  await writer.flush();
  await publishResult(lease, { port: 1 });
  expect(await read()).toMatchObject({ status: "running", result: { port: 1 } });

  await endStandalone(lease, { state: "passed", summary: "Done", result: null });
  await endStandalone(lease, { state: "failed", summary: "Too late", result: null });
  expect(await read()).toMatchObject({ status: "passed", summary: "Done", result: null });
  const events = await inOrganisation(orgId, (tx) => readEventsBefore(tx, id, { limit: 10 }));
  expect(events.map(({ type }) => type)).toEqual(["notice", "phase.result", "phase.ended"]);
});

test("asking again for the same subject gives the live phase, and one past the cap is refused", async () => {
  const { id, start } = await aStandalonePhase();
  for (let more = 1; more < MAX_STANDALONE_PHASES; more += 1) await start(`other ${more}`);
  expect((await start("first")).id).toBe(id);
  await expect(start("one too many")).rejects.toMatchObject({ code: "rate_limited" });
});

test("an order to stop reaches the worker, also one that takes the phase afterwards", async () => {
  const { orgId, id } = await aStandalonePhase();
  await stopStandalone(orgId, id);
  const lease = await claimPhase(id);
  expect([await renewLease(lease), await readStandalone(lease)]).toEqual(["stop", null]);
});

test("a phase whose worker has died ends as failed, and says so", async () => {
  const { orgId, id, read } = await aStandalonePhase();
  await claimPhase(id);
  await inOrganisation(orgId, (tx) => tx.phase.update({ where: { id }, data: { leaseExpiresAt: new Date(0) } }));
  await sweep();
  expect(await read()).toMatchObject({ status: "failed", summary: "Its worker stopped answering." });
});
