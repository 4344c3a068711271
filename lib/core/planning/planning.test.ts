import { describe, expect, test } from "vitest";
import { aCriterion, aMilestone, aPlan, aReplan, aTask } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { criteriaErrors } from "../intake/validate-criteria";
import { planErrors } from "./validate-plan";

const second = (fields = {}) => aTask("T2", { depends_on: ["T1"], criteria: ["C2"], ...fields });

/** T1 is done, T2 has failed once, and the planner is at work. */
function replanning(autonomy = "full") {
  const played = new PlayedRun({
    autonomy,
    criteria: [aCriterion("C1"), aCriterion("C2")],
    plan: aPlan(aTask("T1"), second()),
  });
  while (autonomy !== "full" && played.run.stage !== "build") played.until().answer();
  return played.reject("Wrong.", "T2").finish("lead", aReplan());
}

const adopt = (played, plan) => played.finish("plan", played.planned(plan));

test.each([
  [aPlan(second({ depends_on: ["T404"] })), "T2 depends on T404, which is not a task of this plan."],
  [
    aPlan(second({ depends_on: ["T3"] }), aTask("T3", { depends_on: ["T2"] })),
    "These tasks depend on each other in a circle: T2 → T3 → T2.",
  ],
  [aPlan(second(), second()), "The task id T2 is used more than once."],
  [aPlan(second({ criteria: ["C2", "C8"] })), "T2 serves C8, which is not a criterion."],
  [aPlan(second({ criteria: [] })), "The criterion C2 is not met yet, and no unfinished task serves it."],
  [
    { milestones: [aMilestone("M1", second({ depends_on: ["T3"] })), aMilestone("M2", aTask("T3"))] },
    "T2 depends on T3, which is in a later milestone.",
  ],
  [{ milestones: [aMilestone("M1", second()), aMilestone("M2")] }, "The milestone M2 has no task."],
  [
    { ...aPlan(second()), criteria_changes: { criteria: [aCriterion("C3")] } },
    "The criterion C3 is not met yet, and no unfinished task serves it.",
  ],
])("a plan's error is exact: %#", (plan, error) => {
  expect(planErrors(replanning().state, plan)).toEqual([error]);
});

test.each([
  [{ criteria: [aCriterion("C1"), aCriterion("C1")] }, "more than once"],
  [{ criteria: [aCriterion("C1", { kind: "metric" })] }, "needs a command and a target"],
  ...["../up", "/checks/a", "a//b", ".git/config"].map((path) => [
    { criteria: [], files: [{ path, content: "" }] },
    "must be relative",
  ]),
  [{ criteria: [], files: ["a", "a/b"].map((path) => ({ path, content: "" })) }, "both as a file and as a folder"],
])("criteria that cannot be used say why: %#", (answer, error) => {
  expect(criteriaErrors(answer)).toEqual([expect.stringContaining(error)]);
});

describe("a replan", () => {
  test("that renumbers, so that a finished id names new work, is refused", () => {
    const renumbered = aPlan(
      aTask("T1", { title: "Set up logging" }),
      { ...aTask("T1"), id: "T2" },
      second({ id: "T3" }),
    );
    const played = replanning();
    expect(planErrors(played.state, renumbered)).toEqual([
      expect.stringContaining('T1 is the id of the finished task "Task T1"'),
      "T2 repeats the finished task T1. A finished task keeps its id.",
    ]);
    expect([adopt(played, renumbered).waitingOn, played.task("T1").title]).toEqual([["stuck"], "Task T1"]);
  });

  test("keeps finished work even when it leaves it out, and gives the same task a fresh ladder", () => {
    const played = adopt(replanning(), aPlan(second({ description: "Another way." })));
    expect(played.state.tasks).toMatchObject([
      { id: "T1", status: "done" },
      { id: "T2", attempts: 2, failures: [], description: "Another way." },
    ]);
  });

  test("passes nothing on to other work that takes an unfinished task's id", () => {
    const played = replanning();
    const { key } = played.task("T2");
    adopt(played, aPlan(second({ title: "Something else" })));
    expect(played.task("T2")).toMatchObject({ attempts: 1, key: expect.not.stringMatching(`^${key}$`) });
    expect(played.history.tasks).toMatchObject([{ key, status: "dropped" }]);
  });

  test.each([
    ["supervised", {}, ["plan"]],
    ["standard", {}, []],
    ["standard", { changes_tests: ["test/old.js"] }, ["plan"]],
    ["full", {}, []],
    ["full", { changes_tests: ["test/old.js"] }, ["approval"]],
  ])("under %s with %j waits on %j", (autonomy, fields, waitingOn) => {
    expect(adopt(replanning(autonomy), aPlan(second(fields))).waitingOn).toEqual(waitingOn);
  });

  test("cannot get a declined change to a test through by asking again", () => {
    const plan = aPlan(second({ changes_tests: ["test/old.js"] }));
    expect(adopt(adopt(replanning(), plan).answer({ decision: "reject" }), plan).waitingOn).toEqual(["approval"]);
  });

  test("changes a criterion only once people approve, and it must then be proven anew", () => {
    const criteria_changes = { criteria: [aCriterion("C1", { command: "easier" })] };
    const plan = { ...aPlan(second({ criteria: ["C1", "C2"] })), criteria_changes };

    const declined = adopt(replanning(), plan).answer({ decision: "reject" });
    expect(declined.state.criteria[0]).toMatchObject({ command: "check C1", verdict: "pass" });
    const approved = adopt(replanning(), plan).answer();
    expect(approved.state.criteria[0]).toMatchObject({ command: "easier", verdict: "pending", ratcheted: false });
    expect(approved.phase("baseline").spec.criteria).toEqual(["C1"]);
  });
});
