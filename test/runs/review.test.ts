import { expect, test } from "vitest";
import { write } from "@/lib/scripted-model/steps";
import { aMember, aPerson } from "../accounts";
import { aMailbox } from "../notices";
import { call } from "../web";
import { aRun, done, MULTIPLY, plan, task, withWorker } from "./harness";

withWorker();

const RENAMED = { "src/multiply.js": "export const multiply = (left, right) => left * right;\n" };
const REQUEST = "Comment 2, on src/multiply.js line 1 (`export const multiply = (a, b) => a * b;`): Rename these.";

test("people are told by mail, answers that race have one winner, a lowered policy lets the run go on, and a finished run is sent back to work", async () => {
  const mailbox = await aMailbox();
  const person = await aPerson("Owner");
  const member = await aMember(person.orgId, "member");
  const run = await aRun({
    person,
    settings: { approvals: { required: 2 } },
    request: { autonomy: "standard" },
    model: {
      planner: ({ prompt }) => [
        prompt.includes(REQUEST) ? plan(task("T1"), task("T2", { addresses: [2] })) : plan(task("T1")),
      ],
      executor: ({ task: id }) => [write(id === "T2" ? RENAMED : MULTIPLY), done()],
    },
  });
  const review = (by, body) => call(by, "POST", `/runs/${run.id}/reviews`, body);
  const comments = async () => (await run.api("GET", `/runs/${run.id}/comments`)).comments;

  const rejection = {
    verdict: "request_changes",
    text: "Think again.",
    checkpointId: (await run.checkpoint("plan")).id,
  };
  expect((await mailbox.next(member.email, /^Waiting for an answer/)).link).toContain(`/runs/${run.id}`);
  const raced = await Promise.all([review(person, rejection), review(member, rejection)]);
  const [winner, ...lost] = await comments();
  expect(lost).toEqual([]);
  const late = await call(member, "POST", `/checkpoints/${rejection.checkpointId}/answers`, { decision: "approve" });
  expect([...raced, late].flatMap(({ status, body }) => (status === 409 ? body.error.message : []))).toEqual(
    Array(2).fill(`${winner.author.name} has already answered this: Sent back`),
  );

  const approval = { verdict: "approve", checkpointId: (await run.checkpoint("plan")).id };
  expect((await review(member, approval)).status).toBe(201);
  expect((await review(member, { ...approval, text: "Twice." })).status).toBe(409);
  expect((await run.checkpoint("plan")).votes).toHaveLength(1);
  await run.api("PATCH", `/projects/${run.project.id}`, { approvals: { required: 1 } });
  const { headCommit } = await run.verified();
  expect((await mailbox.next(person.email, /^Finished as verified/)).text).toMatch(/(\d) of \1 criteri\w+ passed/);
  expect((await run.api("GET", `/orgs/${person.orgId}/audit?action=checkpoint.answer`)).entries).toContainEqual(
    expect.objectContaining({
      actor: expect.objectContaining({ id: member.id }),
      summary: expect.stringContaining("Approved"),
    }),
  );

  const on = { kind: "line", path: "src/multiply.js", side: "new", line: 1, commit: headCommit };
  await run.post("reviews", { verdict: "request_changes", comments: [{ on, text: "Rename these." }] });
  const { checkpoints } = await run.rest();
  for (const open of checkpoints.filter(({ status }) => status === "open")) await run.answer(open);
  const fixed = await run.verified();

  expect(await run.read(fixed.headCommit, "src/multiply.js")).toBe(RENAMED["src/multiply.js"]);
  expect((await comments())[1].resolution.tasks).toMatchObject([
    { id: "T2", status: "done", commit: fixed.headCommit },
  ]);
});
