import { describe, expect, test } from "vitest";
import { aCriterion, anInterviewQuestion, aPlan, aTask, gathered, leadSays, providerSays } from "@/test/core/answers";
import { aSplit, PlayedFamily } from "@/test/core/played-family";
import { PERSON } from "@/test/core/played-run";
import { CARRY_OVER_LIMIT } from "./carry-over";
import { trustedCommit } from "./trusted-commit";

const split = (options = {}) => new PlayedFamily({ split: aSplit(["Sales", "Refunds", "Reports"]), ...options });
const verdicts = ({ parent }) => parent.state.criteria.map(({ id, verdict, commit }) => [id, verdict, commit]);
const OTHER = { id: "other", name: "Other" };

describe("children", () => {
  test("run one at a time from gather on, each on what the last delivered, and the last proves the parent", () => {
    const family = split();
    expect(family.statuses).toEqual(["active", "pending", "pending"]);
    expect(family.part(1).working).toEqual(["gather", "baseline"]);
    expect(family.parent.run.reason).toBe("Part 1 of 3, “Sales”, is under way. Its requirements are being gathered.");

    family.untilRest();

    const [first, second, third] = [1, 2, 3].map((number) => family.part(number));
    expect([second.run.baseCommit, third.run.baseCommit]).toEqual([first.run.headCommit, second.run.headCommit]);
    expect(third.history.phases.find(({ kind }) => kind === "verify").spec.criteria).toEqual(["C1", "P1/C1", "P2/C1"]);
    const { headCommit } = third.run;
    expect(family.parent.run).toMatchObject({ status: "verified", headCommit });
    expect(verdicts(family)).toEqual(["P1/C1", "P2/C1", "P3/C1"].map((id) => [id, "pass", headCommit]));
    expect(family.parent.history.phases).toEqual([]);
  });

  test("what earlier parts' agents wrote is not trusted as the team's own", () => {
    const { run } = split().untilRest().part(3);

    expect([run.baseCommit === "base", trustedCommit(run)]).toEqual([false, "base"]);
  });

  test("titles that are identical, or only an emoji, still give distinct ids and branches", () => {
    const { births } = new PlayedFamily({ split: aSplit(["概要", "概要", "🚀"]) }).untilRest();

    expect(births.map(({ run, branchSuffix }) => [run.id, branchSuffix, run.title])).toEqual([
      ["run-part-1", "-part-1", "概要"],
      ["run-part-2", "-part-2", "概要"],
      ["run-part-3", "-part-3", "🚀"],
    ]);
  });

  test("the carry-over stays bounded through fifty parts, and a fifty-first is refused", () => {
    const titles = Array.from({ length: 50 }, (_, index) => `Feature ${index}`);
    const plan = aPlan(aTask("T1", { title: "A long title. ".repeat(50) }));
    const family = new PlayedFamily({ split: aSplit(titles), child: () => ({ plan }) }).untilRest();

    expect(family.births[1].carryOver).toMatch(
      /Part 1, Feature 0\.\n.*A long title[^]*not to be built here[^]*Feature 49/,
    );
    expect(family.births[49].carryOver).toContain("Part 49, Feature 48");
    expect(family.births[49].carryOver.length).toBeLessThan(CARRY_OVER_LIMIT + 200);
    expect(() => family.parent.command("run.reopen", { text: "More." })).toThrow("Start a new run");
  });

  test("with no room for another part, not confirming a criterion ends the parent unverified", () => {
    const criteria = [aCriterion("C1"), aCriterion("C2", { command: undefined })];
    const plan = aPlan(aTask("T1", { criteria: ["C1", "C2"] }));
    const family = new PlayedFamily({
      split: aSplit(Array(50).fill("Feature")),
      child: (part) => (part === 1 ? { criteria, plan } : {}),
    });
    family.part(1).until().answer();

    const { parent } = family.untilRest();
    parent.answer({ decision: "reject", text: "It looks wrong now." });

    expect([parent.run.status, parent.leadSaid]).toEqual(["unverified", [expect.stringContaining("Start a new run")]]);
  });

  test("a question that an earlier part's interview settled is not asked again", () => {
    const family = split({ autonomy: "standard" });
    family.parent.command("parts.approve", { approved: true });
    family.part(1).finish("gather", gathered(anInterviewQuestion("Is tax included?")));
    expect(family.parent.run).toMatchObject({ status: "waiting", reason: expect.stringContaining("Is tax included?") });
    family
      .part(1)
      .answer({ decision: "answer", answers: ["Yes"] })
      .until();

    family.part(2).finish("gather", gathered(anInterviewQuestion("is  tax included")));

    expect(family.part(2).waitingOn).toEqual([]);
    expect(family.part(2).run.interview.answered).toEqual([
      { question: "Is tax included?", answer: "Yes", by: "Tester" },
    ]);
  });

  test("a child is not triaged, merged or reopened by itself", () => {
    const child = split().untilRest().part(1);

    expect(() => child.command("run.merge", { branch: "main" })).toThrow("Merge the whole run");
    expect(() => child.command("run.reopen", { text: "Redo." })).toThrow("on the whole run");
    expect(() => split().part(1).command("triage.overrule", { complexity: "complex" })).toThrow("never triaged");
  });
});

describe("approving in advance", () => {
  test("without it each part asks; with it none does, not even the one that is waiting", () => {
    const family = split({ autonomy: "standard" }).untilRest();
    expect(family.part(1).waitingOn).toEqual(["plan"]);

    family.parent.command("parts.approve", { approved: true });

    expect(family.untilRest().parent.run.status).toBe("verified");
    expect(family.part(3).history.checkpoints).toMatchObject([{ resolution: { summary: "Approved", by: "Tester" } }]);
  });

  test("it is one vote, counted by the policy as it is when each part asks", () => {
    const settings = { approvals: { required: 2, eligible: [PERSON.id, OTHER.id] } };
    const family = split({ autonomy: "standard", settings });
    family.parent.command("parts.approve", { approved: true });
    expect(family.untilRest().part(1).state.checkpoints).toMatchObject([{ votes: [{ by: PERSON }] }]);

    family.parent.state.settings = {
      ...family.parent.state.settings,
      approvals: { required: 1, eligible: [OTHER.id] },
    };
    const { id: checkpointId } = family.part(1).state.checkpoints[0];
    family.part(1).command("checkpoint.answer", { by: OTHER, checkpointId, answer: { decision: "approve" } });

    expect(family.untilRest().part(2).state.checkpoints).toMatchObject([{ type: "plan", votes: [] }]);
  });

  test("it can be taken back, and is refused to those who do not count and under other autonomies", () => {
    const family = split({ autonomy: "standard" });
    family.parent.command("parts.approve", { approved: true }).command("parts.approve", { approved: false });

    expect(family.untilRest().part(1).waitingOn).toEqual(["plan"]);
    expect(() => family.parent.command("parts.approve", { by: OTHER, approved: true })).toThrow("does not count");
    expect(() => split({ autonomy: "supervised" }).parent.command("parts.approve", { approved: true })).toThrow(
      "only under standard",
    );
  });
});

describe("the parent's proof", () => {
  test("a part that breaks an earlier part's criterion is sent back to mend it", () => {
    const family = split();
    family.part(1).until();
    const second = family.part(2).until("verify");

    second.finish("verify", second.checked("verify", { "P1/C1": "fail" }));

    expect(second.phase("plan").spec.reason).toBe("Verification: Failed P1/C1.");
    expect(family.statuses).toEqual(["verified", "active", "pending"]);
  });

  test("what a person confirmed for one part, or no check decided at the end, is confirmed on the final commit", () => {
    const criteria = [aCriterion("C1"), aCriterion("C2", { command: undefined })];
    const plan = aPlan(aTask("T1", { criteria: ["C1", "C2"] }));
    const family = split({ child: (part) => (part === 1 ? { criteria, plan } : {}) });
    family.part(1).until().answer();
    family.part(2).until();
    const last = family.part(3).until("verify");
    last.finish("verify", last.checked("verify", { "P2/C1": "inconclusive" }));

    const { parent } = family;
    const commit = last.run.headCommit;
    expect(parent.state.checkpoints).toMatchObject([{ subject: { commit, criteria: ["P1/C2", "P2/C1"] } }]);
    expect(parent.answer().run.status).toBe("verified");
    expect(verdicts(family).every(([, verdict, at]) => verdict === "pass" && at === commit)).toBe(true);
  });

  test("a part that is accepted as unverified lets the rest go on, and the parent is never verified", () => {
    const family = split();
    family.getStuck(1).answer({ decision: "answer", option: "Accept as unverified" });

    expect(family.untilRest().statuses).toEqual(["unverified", "verified", "verified"]);
    expect(family.parent.run).toMatchObject({ status: "unverified", headCommit: family.part(3).run.headCommit });
  });

  test("changes requested of a finished parent become one more part, after which all is proven again", () => {
    const family = split().untilRest();

    family.parent.command("run.reopen", { text: "Round to cents." });

    expect(family.parts[3]).toMatchObject({ title: "Requested changes", status: "active", sections: [4] });
    const { parent } = family.untilRest();
    expect(verdicts(family).map(([, , commit]) => commit)).toEqual(Array(4).fill(family.part(4).run.headCommit));
    parent.command("run.merge", { branch: "main" });
    expect(parent.phase("reverify").spec.criteria).toEqual(["P1/C1", "P2/C1", "P3/C1", "P4/C1"]);
  });
});

describe("what parent and children share", () => {
  test("a pause on either pauses both, and so does a resume, which also cuts short a wait for a provider", () => {
    const family = split();
    const [{ parent }, child] = [family, family.part(1)];
    parent.command("run.pause", { when: "now" });
    expect(child.live.map(({ state }) => state)).toEqual(["stopping", "stopping"]);
    child.interrupt("gather", { type: "stopped" }).command("run.resume");
    expect([parent.run.status, child.run.status]).toEqual(["running", "running"]);

    child.interrupt("gather", providerSays("rate_limit", child.now + 60_000));
    expect(parent.run).toMatchObject({ status: "paused", reason: expect.stringContaining("limiting requests") });
    parent.command("run.resume");
    expect(child.working).toContain("gather");
  });

  test("a pause after the current task lets that task finish, and starts no other part", () => {
    const family = split();
    family.part(1).until("execute");
    family.parent.command("run.pause", { when: "after_task" });
    expect(family.parent.run.status).toBe("running");

    expect(family.untilRest().part(1).task("T1").status).toBe("done");
    expect([family.parent.run.status, ...family.statuses]).toEqual(["paused", "active", "pending", "pending"]);
  });

  test("the budget is raised for all, from the child's checkpoint or from the parent", () => {
    const family = split();
    const spend = (limit) => family.part(1).interrupt("gather", { type: "budget", scope: "run", spent: "usd", limit });
    spend(25).answer();
    expect(family.parent.run.budgetUsd).toBe(50);

    spend(50);
    family.parent.command("run.budget", { budget: { usd: 80 } });

    expect(family.part(1).waitingOn).toEqual([]);
    expect(family.untilRest().part(3).run.budgetUsd).toBe(80);
  });

  test("a pause of the parent and a raise in the child that cross in the post both hold", () => {
    const family = split();
    family.slowPost = true;
    family.parent.command("run.pause", { when: "now" });
    family.part(1).command("run.budget", { budget: { usd: 99 } });

    family.deliverAll();

    for (const { run } of [family.parent, family.part(1)]) expect(run).toMatchObject({ pause: "now", budgetUsd: 99 });
  });

  test("cancelling the parent cancels the child, and keeps what was delivered", () => {
    const family = split();
    family.part(1).until();

    family.parent.command("run.cancel");

    expect(family.part(2).run.status).toBe("cancelled");
    expect(family.statuses).toEqual(["verified", "stopped", "pending"]);
    expect(family.parent.run.headCommit).toBe(family.part(1).run.headCommit);
  });

  test("later parts are told the latest of what people said, in a part or to the parent, however much came before", () => {
    const family = split();
    const noted = leadSays("checkpoint", { checkpoint_type: "informational", reply: "Noted." });
    for (let count = 0; count < 30; count++) {
      family.parent.say(`Remark ${count}`);
      family.part(1).finish("lead", noted);
    }
    family.part(1).until();
    family.parent.say("Use euros.");
    family.part(2).finish("lead", noted);
    family.getStuck(2).answer({ decision: "approve", text: "Answer in JSON." });

    expect(family.untilRest().part(3).run.agenda.answers.slice(-3)).toMatchObject([
      { answer: "Remark 29" },
      { answer: "Use euros." },
      { question: expect.stringMatching(/^In part 2: /), answer: expect.stringContaining("Answer in JSON.") },
    ]);
  });

  test("a message to the parent is answered by the working part's lead, and later parts are told", () => {
    const family = split();
    family.parent.say("Use euros.");
    family.part(1).finish("lead", leadSays("checkpoint", { checkpoint_type: "informational", reply: "Noted." }));

    expect(family.parent.leadSaid).toEqual([expect.stringContaining("lead of part 1"), "From part 1: Noted."]);
    expect(family.untilRest().part(3).run.agenda.answers).toMatchObject([{ answer: "Use euros." }]);
  });
});
