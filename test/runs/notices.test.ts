import { expect, test } from "vitest";
import { aMember, aPerson } from "../accounts";
import { aMailbox } from "../notices";
import { apiAs, aRun, withWorker } from "./harness";

withWorker();

test("the worker tells a teammate of a checkpoint and the starter of the end, and the approval is audited", async () => {
  const mailbox = await aMailbox();
  const person = await aPerson();
  const teammate = await aMember(person.orgId, "member");
  const run = await aRun({ person, request: { autonomy: "standard" } });

  const { id } = await run.checkpoint("plan");
  expect((await mailbox.next(teammate.email, /^Waiting for an answer/)).link).toContain(`/runs/${run.id}`);
  await apiAs(teammate)("POST", `/checkpoints/${id}/answers`, { decision: "approve" });
  await run.verified();

  expect((await mailbox.next(person.email, /^Finished as verified/)).text).toMatch(/(\d) of \1 criteri\w+ passed/);
  expect((await run.api("GET", `/orgs/${person.orgId}/audit?action=checkpoint.answer`)).entries).toMatchObject([
    { actor: { id: teammate.id }, summary: expect.stringContaining("Approved") },
  ]);
});
