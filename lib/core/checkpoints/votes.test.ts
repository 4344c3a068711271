import { describe, expect, test } from "vitest";
import { aPlan, aReplan, aTask, leadSays } from "@/test/core/answers";
import { PERSON, PlayedRun } from "@/test/core/played-run";
import { eligibleApprovers } from "./votes";

const [SECOND, OUTSIDER] = [
  { id: "second", name: "Second" },
  { id: "outsider", name: "Outsider" },
];
const TWO = { approvals: { required: 2, eligible: [PERSON.id, SECOND.id] } };

const needingTwo = () => new PlayedRun({ autonomy: "standard", settings: TWO }).until();
const answerAs = (played, by, answer = { decision: "approve" }, fields = {}) =>
  played.command("checkpoint.answer", { by, checkpointId: played.state.checkpoints[0].id, answer, ...fields });

function changePolicy(played, approvals) {
  played.state = { ...played.state, settings: { ...played.state.settings, approvals } };
  return played.apply({ type: "approvals.recount" });
}

test.each([
  [{ from: "members", starterCounts: true }, ["owner", "admin", "member"]],
  [{ from: "members", starterCounts: false }, ["owner", "admin"]],
  [{ from: "admins", starterCounts: true }, ["owner", "admin"]],
  [{ from: ["admin", "viewer", "gone"], starterCounts: true }, ["admin"]],
])("under %j, with a member as the starter, %j may approve", (policy, expected) => {
  const members = ["owner", "admin", "member", "viewer"].map((role) => ({ id: role, role }));
  expect(eligibleApprovers({ required: 1, ...policy }, members, "member")).toEqual(expected);
});

describe("two approvals", () => {
  test("mean two people whom the policy names", () => {
    const played = needingTwo().answer();
    expect(() => played.answer()).toThrow("approved this already");
    expect(() => answerAs(played, OUTSIDER)).toThrow(expect.objectContaining({ code: "forbidden" }));
    expect(played.waitingOn).toEqual(["plan"]);
    expect([answerAs(played, SECOND).working, played.history.checkpoints[0].resolution.by]).toEqual([
      ["execute T1"],
      "Tester and Second",
    ]);
  });

  test("one rejection sends it back, and the new version starts with none", () => {
    const played = answerAs(needingTwo().answer(), OUTSIDER, { decision: "reject", text: "Too large." }).until();
    expect(played.state.checkpoints).toMatchObject([{ type: "plan", votes: [] }]);
  });

  test("a removed member's vote stops counting, and does not return with them", () => {
    const played = changePolicy(
      changePolicy(needingTwo().answer(), { required: 2, eligible: [SECOND.id] }),
      TWO.approvals,
    );
    expect(answerAs(played, SECOND).waitingOn).toEqual(["plan"]);
  });

  test("a policy that now asks for fewer lets the run go on", () => {
    expect(changePolicy(needingTwo().answer(), { ...TWO.approvals, required: 1 }).working).toEqual(["execute T1"]);
  });

  test("also cover the merge of a finished run, with its whole diff", () => {
    const played = new PlayedRun({ settings: TWO }).until().command("run.merge", { branch: "main" });
    expect(played.state.checkpoints).toMatchObject([
      { commits: { from: "base", to: played.run.headCommit }, votes: [{ by: PERSON }] },
    ]);
    expect([played.run.status, played.run.delivery.status, played.working]).toEqual(["verified", "waiting", []]);
    expect(answerAs(played, SECOND).until().run.delivery.status).toBe("merged");
  });

  test("a rejected merge sends the run back to work, and it is verified anew", () => {
    const played = new PlayedRun({ settings: TWO }).until().command("run.merge", { branch: "main" });
    answerAs(played, SECOND, { decision: "reject", text: "Rename it." });
    expect([played.run.status, played.run.delivery, played.phase("plan").spec.directions]).toEqual([
      "running",
      null,
      ["Rename it."],
    ]);
    played.finish("plan", played.planned(aPlan(aTask("T2")))).until();
    expect([played.run.status, played.state.criteria[0].commit]).toEqual(["verified", played.task("T2").commit]);
  });
});

describe("what was done about a comment", () => {
  const resolved = (played) =>
    played.history.resolutions.map(({ comment, taskKeys }) => [
      comment,
      played.state.tasks.filter(({ key }) => taskKeys.includes(key)).map(({ id }) => id),
    ]);
  const commenting = () =>
    new PlayedRun()
      .until("execute")
      .command("message.send", { id: "review", text: "Comment 1: rename it.", comments: [1] });

  test("is the tasks that the planner named for it, or else those that it changed", () => {
    const played = answerAs(
      needingTwo(),
      SECOND,
      { decision: "reject", text: "See the comments." },
      { comments: [1, 2] },
    );
    played.finish("plan", played.planned(aPlan(aTask("T1"), aTask("T2", { addresses: [1] }), aTask("T3"))));
    expect(resolved(played)).toEqual([
      [1, ["T2"]],
      [2, ["T2", "T3"]],
    ]);
  });

  test("is the task that the lead gave it to, or the lead's replan", () => {
    expect(
      resolved(commenting().finish("lead", leadSays("execute_task", { task_id: "T1", retry_context: "Rename it." }))),
    ).toEqual([[1, ["T1"]]]);
    const replanned = commenting().finish("lead", aReplan());
    expect(resolved(replanned.finish("plan", replanned.planned(aPlan(aTask("T5")))))).toEqual([[1, ["T5"]]]);
  });
});
