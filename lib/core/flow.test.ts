import { describe, expect, test } from "vitest";
import { aCheck, aCriterion, aMilestone, aPlan, aProposal, aReview, aTask } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";

const TWO_CRITERIA = [aCriterion("C1"), aCriterion("C2")];
const TWO_MILESTONES = {
  milestones: [aMilestone("M1", aTask("T1")), aMilestone("M2", aTask("T2", { criteria: ["C2"] }))],
};

test("a run goes from criteria to verified, and each task lands as one move of the head", () => {
  const played = new PlayedRun().until();

  expect(played.history.phases.map(({ kind }) => kind)).toEqual([
    "triage",
    "baseline",
    "gather",
    "criteria",
    "baseline",
    "plan",
    "execute",
    "review",
    "checks",
    "merge",
    "tryout",
    "propose",
    "verify",
  ]);
  expect(played.run.status).toBe("verified");
  expect(played.state.criteria).toMatchObject([{ before: "fail", verdict: "pass", commit: played.run.headCommit }]);
  expect(played.task("T1")).toMatchObject({ status: "done", attempts: 1, commit: played.run.headCommit });
  expect(played.events.filter(({ type }) => type === "run.status").map(({ status }) => status)).toEqual([
    "running",
    "verified",
  ]);
});

test("a decision leaves the state that it was given as it was", () => {
  const played = new PlayedRun().until("execute");
  const [before, copy] = [played.state, structuredClone(played.state)];
  played.finish("execute");
  expect(before).toEqual(copy);
});

describe("approval", () => {
  const approvals = (played) => {
    const types = [];
    for (; played.until().waitingOn.length > 0; played.answer()) types.push(played.waitingOn[0]);
    return types;
  };

  test.each([
    ["supervised", ["criteria", "plan", "milestone", "milestone"]],
    ["standard", ["plan"]],
    ["full", []],
  ])("under %s autonomy people are asked about %j", (autonomy, expected) => {
    const played = new PlayedRun({ autonomy, criteria: TWO_CRITERIA, plan: TWO_MILESTONES });
    expect(approvals(played)).toEqual(expected);
    expect(played.run.status).toBe("verified");
  });

  test("a rejected plan goes back to the planner with the text, and the next needs approval too", () => {
    const played = new PlayedRun({ autonomy: "standard" })
      .until()
      .answer({ decision: "reject", text: "Use fewer files." });
    expect(played.phase("plan").spec.directions).toEqual(["Use fewer files."]);
    expect(played.until().waitingOn).toEqual(["plan"]);
    expect(played.count("execute")).toBe(0);
  });

  test("rejected criteria go back to their author, and are replaced", () => {
    const played = new PlayedRun({ autonomy: "supervised" })
      .until()
      .answer({ decision: "reject", text: "Cover errors." });
    expect(played.phase("criteria").spec.feedback).toBe("Cover errors.");
    played.finish("criteria", { criteria: [aCriterion("C7")] }).until();
    expect([played.waitingOn, played.state.criteria.map(({ id }) => id)]).toEqual([["criteria"], ["C7"]]);
  });

  test("an answer that does not fit says why, and a closed checkpoint takes none", () => {
    const played = new PlayedRun({ autonomy: "standard" }).until();
    const [checkpoint] = played.state.checkpoints;
    expect(() => played.answer({ decision: "reject" })).toThrow("Say what should change.");
    played.answer();
    expect(() => played.answer({ decision: "approve" }, checkpoint)).toThrow(
      expect.objectContaining({ code: "conflict" }),
    );
  });
});

describe("milestones", () => {
  const atPropose = (options = {}) =>
    new PlayedRun({ criteria: TWO_CRITERIA, plan: TWO_MILESTONES, ...options }).until("propose");

  test("the proposer's summary and learnings are kept, and the next milestone is refreshed from the code", () => {
    const played = atPropose().finish(
      "propose",
      aProposal({ commit_message: "Add one", improvements: ["Rename x."], learnings: ["Use tabs."] }),
    );
    expect(played.run.milestones[0]).toMatchObject({
      done: true,
      summary: { title: "Add one", improvements: ["Rename x."] },
    });
    expect(played.history.learnings).toEqual([{ kind: "worked", text: "Use tabs." }]);
    expect(played.phase("plan").spec.purpose).toBe("refresh");
    expect(played.until().run).toMatchObject({ status: "verified", planVersion: 1 });
  });

  test("a refresh with no usable answer leaves the plan as it was", () => {
    const played = atPropose().finish("propose").interrupt("plan", { type: "unreadable", detail: "No JSON." });
    expect(played.working).toEqual(["execute T2"]);
  });

  test("a major improvement is added, and the third addition asks people, who may go on without it", () => {
    const played = new PlayedRun()
      .until("propose")
      .finish("propose", aProposal({ major_improvements: ["Handle zero."] }));
    expect(played.phase("plan").spec.directions).toEqual(["Add to M1: Handle zero."]);
    played.until("propose").finish("propose", aProposal({ milestone_complete: false }));
    played.until("propose").finish("propose", aProposal({ milestone_complete: false }));
    expect(played.waitingOn).toEqual(["stuck"]);
    expect(played.answer({ decision: "answer", option: "Go on without it" }).working).toEqual(["verify"]);
  });

  test("new scope is put to people, and declined under full autonomy", () => {
    const proposal = aProposal({ new_scope: ["Add a dark theme."] });
    const asked = new PlayedRun({ autonomy: "standard" }).until().answer().until("propose").finish("propose", proposal);
    expect(asked.waitingOn).toEqual(["approval"]);
    expect(asked.answer().phase("plan").spec.directions[0]).toContain("Add a dark theme.");

    const alone = new PlayedRun().until("propose").finish("propose", proposal).until();
    expect([alone.run.status, alone.run.milestones[0].summary.improvements]).toEqual([
      "verified",
      ["Declined as new scope: Add a dark theme."],
    ]);
  });
});

describe("verification", () => {
  test("a failure goes back to the planner, three times at most", () => {
    const played = new PlayedRun();
    for (const round of [1, 2, 3, 4]) {
      played.until("verify").finish("verify", played.checked("verify", { C1: "fail" }));
      expect(played.state.criteria[0].verdict).toBe("fail");
      if (round === 4) break;
      expect(played.phase("plan").spec.findings[0]).toContain("output of C1");
      played.plan = aPlan(aTask(`Fix${round}`));
    }
    expect(played.waitingOn).toEqual(["stuck"]);
    expect(played.answer({ decision: "answer", option: "Accept as unverified" }).run.status).toBe("unverified");
  });

  test("a pass on another commit proves nothing", () => {
    const played = new PlayedRun().until("verify").finish("verify", { checks: [aCheck("C1", "another commit")] });
    expect([played.run.status, played.working]).toEqual(["running", ["plan"]]);
  });

  test("a criterion without a command passes only on a person's word, under any autonomy", () => {
    const criteria = [aCriterion("C1"), aCriterion("C2", { command: undefined })];
    const played = new PlayedRun({ criteria, plan: aPlan(aTask("T1", { criteria: ["C1", "C2"] })) }).until();
    expect(played.waitingOn).toEqual(["confirmation"]);
    expect(played.answer().state.criteria[1]).toMatchObject({
      verdict: "pass",
      commit: played.run.headCommit,
      confirmedBy: "Tester",
    });
    expect(played.run.status).toBe("verified");
  });
});

describe("merging a finished run", () => {
  const merging = () => new PlayedRun().until().command("run.merge", { branch: "trunk" });
  const combined = (checks) => ({ branchHead: "theirs", commit: "both", conflicts: [], checks });

  test("only a finished run can be merged, and only once", () => {
    expect(() => new PlayedRun().command("run.merge", { branch: "trunk" })).toThrow("Only a run that is verified");
    const played = merging().until();
    expect(played.run.delivery).toMatchObject({ status: "merged", commit: played.run.headCommit });
    expect(() => played.command("run.merge", { branch: "trunk" })).toThrow("already merged into trunk");
  });

  test("when the default branch has moved, the two together must pass", () => {
    expect(
      merging()
        .finish("reverify", combined([aCheck("C1", "both")]))
        .phase("deliver").spec,
    ).toEqual({ commit: "both", expectedHead: "theirs" });
    for (const checks of [[aCheck("C1", "both", "fail")], []]) {
      const played = merging().finish("reverify", combined(checks));
      expect([played.run.status, played.run.delivery.status, played.working]).toEqual(["verified", "refused", []]);
    }
  });

  test("a branch that moves during the checks is checked again, but not for ever", () => {
    const played = merging();
    for (let times = 0; times < 3; times += 1) played.until("deliver").finish("deliver", { moved: false });
    expect(played.run.delivery).toMatchObject({ status: "refused", detail: expect.stringContaining("keeps moving") });
  });
});

describe("who works", () => {
  const vendorsOf = (options) =>
    new PlayedRun(options)
      .until()
      .history.phases.filter(({ taskId, agent }) => taskId && agent)
      .map(({ agent }) => agent.vendor);

  test.each([
    [["google"], {}, ["google", "google"]],
    [["anthropic", "openai"], {}, ["anthropic", "openai"]],
    [["anthropic", "openai"], { executor: "openai" }, ["openai", "anthropic"]],
    [["anthropic", "openai"], { reviewer: "anthropic" }, ["openai", "anthropic"]],
    [["anthropic"], { executor: "google" }, ["anthropic", "anthropic"]],
  ])("with keys for %j and the choice %j, executor and reviewer are %j", (available, vendors, expected) => {
    expect(vendorsOf({ vendors, settings: { vendors: available } })).toEqual(expected);
  });

  test("a review's score is kept with its phase", () => {
    const played = new PlayedRun().until("review").finish("review", aReview(4));
    expect(played.history.phases.at(-1)).toMatchObject({ kind: "review", score: 4, state: "passed" });
  });
});
