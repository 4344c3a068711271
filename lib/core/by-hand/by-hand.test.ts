import { expect, test } from "vitest";
import { aCriterion, aMilestone, aPlan, aProposal, aQuestion, aReplan, aTask, leadSays } from "@/test/core/answers";
import { PERSON, PlayedRun } from "@/test/core/played-run";
import { awaitedAt } from "../checkpoints/awaited";
import { GIVE_BACK } from "./keep-with-people";

const takeOver = (played, taskId = "T1") => played.command("task.take_over", { taskId });

const twoTasks = (options = {}) =>
  new PlayedRun({
    criteria: [aCriterion("C1"), aCriterion("C2")],
    plan: aPlan(
      aTask("T1", { expected_files: ["src/a.js"] }),
      aTask("T2", { expected_files: ["src/b.js"], criteria: ["C2"] }),
    ),
    ...options,
  });

function aStuckRun() {
  const played = new PlayedRun();
  while (played.waitingOn.length === 0) {
    played.reject();
    if (played.working.includes("lead")) played.finish("lead");
  }
  return played;
}

test("a hand-in answers a stuck checkpoint, meets the whole gate, and needs no new plan", () => {
  const played = aStuckRun();
  const [plans, executions] = [played.count("plan"), played.count("execute")];
  expect(played.waitingOn).toEqual(["stuck"]);

  played.handIn();

  expect(played.history.checkpoints.at(-1).resolution).toMatchObject({ summary: "Handed in fix", by: PERSON.name });
  expect(played.working).toEqual(["review T1"]);
  played.finish("review");
  expect(played.working).toEqual(["checks T1"]);
  expect(played.until().run.status).toBe("verified");
  expect([played.count("plan"), played.count("execute")]).toEqual([plans, executions]);
});

test.each([
  ["its review", (played) => played.reject("It leaks."), "It leaks."],
  ["a check", (played) => played.until("checks").finish("checks", played.checked("checks", { C1: "fail" })), "C1"],
  [
    "a conflict",
    (played) => played.until("checks").finish("checks", { ...played.checked("checks"), conflicts: ["src/file.js"] }),
    "Merge the run's branch into yours",
  ],
])("a hand-in that fails at %s goes back to its person, however often", (_name, fail, finding) => {
  const played = new PlayedRun().until("execute");
  for (let round = 0; round < 5; round += 1) {
    fail(played.handIn());

    expect([played.working, played.waitingOn]).toEqual([[], ["stuck"]]);
    expect(played.state.checkpoints[0].context).toContain(finding);
  }
  const members = ["other", PERSON.id].map((id) => ({ id, role: "member" }));
  expect(awaitedAt(played.state.checkpoints[0], members, [])).toEqual([members[1]]);
  expect(awaitedAt(played.state.checkpoints[0], [members[0]], [])).toEqual([members[0]]);
  expect([played.count("execute"), played.count("lead")]).toEqual([1, 0]);
});

test("taking over stops the executor, keeps what it had written, and lets other tasks go on", () => {
  const played = takeOver(twoTasks().until("execute T2"));
  expect(played.phase("execute T1").state).toBe("stopping");

  played.interrupt("execute T1", { type: "stopped" }, { commit: "half-done", conversation: null }).until();

  expect(played.task("T1")).toMatchObject({ status: "active", work: { base: "base", commit: "half-done" } });
  expect(played.task("T2").status).toBe("done");
  expect(played.run).toMatchObject({ status: "waiting", reason: "T1 waits for a fix from Tester." });
});

test("taking over a crew's task waits for every agent, and keeps the files of each", () => {
  const played = new PlayedRun({ workflow: "crew" }).until("crew");
  const members = played.live.filter(({ kind }) => kind === "crew");
  takeOver(played);

  for (const [index, member] of members.entries()) {
    expect(played.live).toHaveLength(members.length - index);
    played.interrupt(member, { type: "stopped" }, { commit: `files-${index}`, conversation: null });
  }

  expect(played.working).toEqual([]);
  expect(played.task("T1").work).toEqual({ base: "base", commit: "files-0", alongside: ["files-1", "files-2"] });
});

test("taking over a pipeline keeps the diffs that were not applied yet", () => {
  const played = new PlayedRun({ workflow: "pipeline" }).until("apply");
  const held = played.phase("apply").spec.diffs.map(({ to }) => to);

  takeOver(played).interrupt("apply", { type: "stopped" });

  const { commit, alongside } = played.task("T1").work;
  expect([commit, ...alongside]).toEqual(held);
});

test("taking over before an executor has begun on a conflict gives the merged files, which undo nobody's work", () => {
  const played = new PlayedRun().until("checks");
  played.finish("checks", { ...played.checked("checks"), commit: "with-markers", conflicts: ["src/file.js"] });

  takeOver(played).interrupt("execute", { type: "stopped" });

  expect(played.task("T1").work).toMatchObject({ commit: "with-markers" });
});

test("a task that is planned anew during a conflict also goes on from the merged files", () => {
  const played = new PlayedRun().until("checks");
  played.finish("checks", { ...played.checked("checks"), commit: "with-markers", conflicts: ["src/file.js"] });

  played.say("Make it red.").finish("lead", aReplan()).until("plan").finish("plan");

  expect(played.phase("execute").spec.from).toBe("with-markers");
});

test.each([
  ["another task", aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"], complexity: "complex" }))],
  [
    "its milestone",
    { milestones: [aMilestone("M1", aTask("T1")), aMilestone("M2", aTask("T2", { complexity: "complex" }))] },
  ],
])("a task that is taken over while it waits for %s holds back neither that work nor its new plan", (_name, plan) => {
  const played = new PlayedRun({ plan }).until("plan").command("run.pause", { when: "now" }).finish("plan");
  takeOver(played, "T2").command("run.resume");
  expect(played.working).toEqual(["execute T1"]);

  played.reject().finish("lead", aReplan()).until("execute T1").until();

  expect([played.task("T1").status, played.run.reason]).toEqual(["done", "T2 waits for a fix from Tester."]);
  expect(played.handIn("T2").until().run.status).toBe("verified");
});

test("a person is no longer waited for once a new plan has dropped the task that they took early", () => {
  const played = new PlayedRun({ plan: aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"] })) }).until("execute");
  takeOver(played, "T2").plan = aPlan(aTask("T3"));

  played.reject().finish("lead", aReplan()).until();

  expect(played.run.status).toBe("verified");
});

test("a task that is given back starts a fresh ladder from the person's work, with their words", () => {
  const played = aStuckRun().handIn().reject();
  const { work } = played.task("T1");

  played.answer({ decision: "answer", option: GIVE_BACK, text: "Mind the zero." });

  expect(played.phase("execute T1").spec.from).toBe(work.commit);
  expect(played.task("T1")).toMatchObject({ takenOverBy: null, failures: [], guidance: ["Mind the zero."] });
});

test("the lead can neither restart nor skip a task that a person has, and a replan waits for it", () => {
  const played = takeOver(twoTasks().until("review T1").until("review T2"));
  for (const move of [
    leadSays("execute_task", { task_id: "T1", retry_context: "Use blue." }),
    leadSays("skip_task", { task_id: "T1", skip_reason: "Not needed." }),
  ]) {
    played.say("Do something about T1.").finish("lead", move).finish("lead");
    expect(played.history.decisions.findLast(({ refusal }) => refusal).refusal).toMatch(/Tester has taken T1 over/);
  }

  played.say("Change everything.").finish("lead", aReplan()).until();
  expect(played.count("plan")).toBe(1);

  played.handIn().until("plan");
  expect(played.task("T1").status).toBe("done");
});

test("taking over while the planner works on that task's failure calls the planner off", () => {
  const played = new PlayedRun().reject().finish("lead", aReplan());
  expect(played.working).toEqual(["plan"]);

  expect(takeOver(played).working).toEqual([]);
  expect(played.handIn().until().run).toMatchObject({ status: "verified", planVersion: 1 });
});

test("a hand-in closes the lead's question about its task, and resumes a paused run", () => {
  const played = new PlayedRun({ autonomy: "standard" })
    .until()
    .answer()
    .reject()
    .finish("lead", aQuestion("decision"));

  played.command("run.pause", { when: "now" }).handIn();

  expect([played.waitingOn, played.working, played.run.status]).toEqual([[], ["review T1"], "running"]);
});

test("a test that a person has weakened needs people's approval, as an agent's does", () => {
  const played = new PlayedRun().until("execute").handIn().until("checks");

  played.finish("checks", {
    ...played.checked("checks"),
    weakened: [{ finding: "It is gone.", paths: ["src/file.js"] }],
  });

  expect(played.waitingOn).toEqual(["approval"]);
  expect(played.answer().until().run.status).toBe("verified");
});

const addFix = (played) => played.command("task.add_fix", { checkpointId: played.state.checkpoints[0].id });

function stuckAtVerification() {
  const played = new PlayedRun();
  while (played.waitingOn.length === 0) {
    played.until("verify").finish("verify", played.checked("verify", { C1: "fail" }));
    played.plan = aPlan(aTask(`Fix${played.count("verify")}`));
  }
  return played;
}

test("a run that is stuck with every task done gets one for a person's fix, which must pass what failed", () => {
  const played = stuckAtVerification();
  const [plans, executions] = [played.count("plan"), played.count("execute")];

  addFix(played);

  expect([played.working, played.run.reason]).toEqual([[], "H1 waits for a fix from Tester."]);
  expect(played.task("H1").description).toContain("output of C1");
  expect(played.handIn("H1").until("checks").phase("checks").spec.criteria).toEqual(["C1"]);
  expect(played.until("verify").until().run.status).toBe("verified");
  expect([played.count("plan"), played.count("execute")]).toEqual([plans, executions]);
});

test("a fix by hand answers a milestone that is found lacking again and again", () => {
  const played = new PlayedRun();
  while (played.waitingOn.length === 0) {
    played.until("propose").finish("propose", aProposal({ milestone_complete: false, improvements: ["Polish it."] }));
    played.plan = aPlan(aTask(`More${played.count("propose")}`));
  }
  const plans = played.count("plan");

  expect(addFix(played).handIn("H1").until().run.status).toBe("verified");
  expect(played.count("plan")).toBe(plans);
});

test("what people asked for while the run was stuck is still planned after a fix by hand", () => {
  const played = stuckAtVerification().say("Make it red.").finish("lead", aReplan());

  const { directions } = addFix(played).handIn("H1").until("plan").phase("plan").spec;

  expect(directions).toEqual(["Another way.", "Tester wrote: Make it red."]);
});

test("a checkpoint about a task, or of a run with no plan, gets no task for a fix", () => {
  expect(() => addFix(aStuckRun())).toThrow(/Take over one of its tasks/);
  const unplanned = new PlayedRun().until("plan").interrupt("plan", { type: "unreadable", detail: "No JSON." });
  expect(() => addFix(unplanned)).toThrow(/no settled plan/);
});

test("an unapproved plan, an unknown or finished task, an ended run and files that were rejected are refused", () => {
  expect(() => takeOver(new PlayedRun({ autonomy: "standard" }).until())).toThrow(/not approved yet/);
  expect(() => takeOver(new PlayedRun().until("execute"), "T9")).toThrow(/no such task/);
  expect(() => new PlayedRun().until("propose").handIn()).toThrow(/T1 is done already/);
  expect(() => new PlayedRun().until("execute").command("run.cancel").handIn()).toThrow(/has ended/);
  const rejected = new PlayedRun().until("execute").handIn("T1", "same").reject();
  expect(() => rejected.handIn("T1", "same")).toThrow(/rejected these very files/);
});
