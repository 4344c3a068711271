import { describe, expect, test } from "vitest";
import { aCriterion, aMilestone, aPlan, aQuestion, aReplan, aTask, leadSays, providerSays } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";

const chain = (count) =>
  aPlan(
    ...Array.from({ length: count }, (_, index) => aTask(`T${index + 1}`, { depends_on: index ? [`T${index}`] : [] })),
  );
const speaks = (fields = {}) =>
  leadSays("checkpoint", { checkpoint_type: "informational", reply: "All is well.", ...fields });
const guides = (task_id) => leadSays("execute_task", { task_id, retry_context: "Make it blue.", reply: "Will do." });
const UNREADABLE = { type: "unreadable", detail: "It ran out of time." };

describe("when the lead is asked", () => {
  test("forty tasks with nothing wrong need no lead by default, and one call at every trigger otherwise", () => {
    const [quiet, asking] = ["when_needed", "always"].map((askLead) =>
      new PlayedRun({ plan: chain(40), settings: { askLead } }).until(),
    );
    expect([quiet.run.status, asking.run.status]).toEqual(["verified", "verified"]);
    expect([quiet.count("lead"), asking.count("lead")]).toEqual([0, 122]);
  });

  test("either way each decision is stored with who made it and why", () => {
    for (const [askLead, by] of [
      ["when_needed", "rule"],
      ["always", "lead"],
    ]) {
      const { decisions, phases } = new PlayedRun({ settings: { askLead } }).until().history;
      expect(decisions.map(({ trigger }) => trigger)).toEqual([
        "start",
        "after_execute",
        "after_review",
        "after_checks",
        "after_propose",
      ]);
      expect(decisions.every((decision) => decision.by === by && decision.reason)).toBe(true);
      expect(phases.find(({ kind }) => kind === "review").decisionId).toBe(decisions[1].id);
    }
  });
});

describe("an illegal decision is refused with the reason", () => {
  const plan = {
    milestones: [
      aMilestone("M1", aTask("T1"), aTask("T2", { depends_on: ["T1"], criteria: ["C2"] })),
      aMilestone("M2", aTask("T3", { criteria: [] })),
    ],
  };
  const asking = () =>
    new PlayedRun({
      autonomy: "standard",
      criteria: [aCriterion("C1"), aCriterion("C2")],
      plan,
      settings: { askLead: "always" },
    })
      .until()
      .answer();

  test.each([
    [leadSays("execute_task", { task_id: "T9" }), "no task T9"],
    [leadSays("execute_task", { task_id: "T2" }), "T2 waits for T1"],
    [leadSays("execute_task", { task_id: "T3" }), "not in the current milestone"],
    [leadSays("execute_task", { task_id: "T1", phase: "checks" }), "has no candidate"],
    [
      leadSays("execute_task", { task_id: "T1", narrow: { keep: "a", rest_title: "b", rest: "c" } }),
      "only after its second failure",
    ],
    [leadSays("complete", { completion_scope: "milestone", summary: "Done." }), "T1 and T2 must still merge"],
    [leadSays("skip_task", { task_id: "T2", skip_reason: "Hard." }), "would leave C2 unmet"],
    [leadSays("skip_task", { task_id: "T3", skip_reason: " " }), "needs its evidence"],
    [
      leadSays("checkpoint", { checkpoint_type: "decision", question: "Well?" }),
      "at least two options and a recommendation",
    ],
    [speaks({ asks_to_stop: true }), "Only a person's message"],
    [speaks(), "changes nothing"],
  ])("%j", (answer, reason) => {
    const played = asking().finish("lead", answer);
    expect(played.history.decisions.at(-1)).toMatchObject({ by: "lead", refusal: expect.stringContaining(reason) });
    expect(played.working).toEqual(["lead"]);
  });

  test("review cannot be skipped", () => {
    const played = asking()
      .until("execute")
      .finish("execute")
      .finish("lead", leadSays("execute_task", { task_id: "T1", phase: "checks" }));
    expect(played.run.agenda.refusals[0]).toContain("can never be skipped");
  });

  test("after two refusals or unreadable answers the engine makes the suggested move, and records that", () => {
    const played = asking()
      .finish("lead", leadSays("execute_task", { task_id: "T9" }))
      .interrupt("lead", UNREADABLE);
    expect(played.working).toEqual(["execute T1"]);
    expect(played.history.decisions.at(-1)).toMatchObject({
      by: "rule",
      reason: expect.stringContaining("the engine made the suggested move"),
    });
  });
});

describe("the lead's checkpoints", () => {
  test("people's answer reaches the lead, who decides again", () => {
    const played = new PlayedRun({ autonomy: "standard" }).until().answer().reject().finish("lead", aQuestion());
    expect([played.waitingOn, played.working]).toEqual([["decision"], []]);
    played.answer({ decision: "answer", option: "Red", text: "Dark red." });
    expect(played.run.agenda.answers).toEqual([{ question: "Red or blue?", answer: "Red: Dark red." }]);
    expect(played.phase("lead").spec.trigger).toBe("answer");
  });

  test("under full autonomy the recommendation is taken and new scope is declined, with nobody asked", () => {
    const played = new PlayedRun().reject().finish("lead", aQuestion());
    expect(played.run.agenda.refusals[0]).toContain('your recommendation is taken without asking: "Blue"');
    expect([played.finish("lead", aQuestion("approval")).waitingOn, played.working]).toEqual([[], ["execute T1"]]);
  });

  test("a lead that only ever speaks never triggers itself, and the run rests at no cost", () => {
    const played = new PlayedRun({ autonomy: "standard", settings: { askLead: "always" } })
      .until()
      .say("Hello?")
      .finish("lead", speaks());
    expect([played.waitingOn, played.working, played.count("lead"), played.leadSaid]).toEqual([
      ["plan"],
      [],
      1,
      ["All is well."],
    ]);
    expect(played.answer().finish("lead", speaks()).finish("lead", speaks()).working).toEqual(["execute T1"]);
  });
});

describe("chat", () => {
  const statuses = (played) =>
    played.events.filter(({ type }) => type === "message.status").map(({ status }) => status);

  test("a question is answered while the executor works on", () => {
    const played = new PlayedRun().until("execute").say("How far?");
    expect(played.working).toEqual(["execute T1", "lead"]);
    played.finish("lead", speaks());
    expect([played.phase("execute").state, played.leadSaid, statuses(played)]).toEqual([
      "live",
      ["All is well."],
      ["read", "answered"],
    ]);
  });

  test("a small change for a later task waits for it", () => {
    const played = new PlayedRun({ plan: chain(2) }).until("execute").say("Blue, please.").finish("lead", guides("T2"));
    expect([played.task("T2").guidance, played.phase("execute T1").state, statuses(played).at(-1)]).toEqual([
      ["Make it blue."],
      "live",
      "applied",
    ]);
  });

  test("a small change for the running task interrupts and resumes its session", () => {
    const played = new PlayedRun().until("execute").say("Blue, please.").finish("lead", guides("T1"));
    expect(played.phase("execute").state).toBe("stopping");
    played.interrupt("execute", { type: "stopped" }, { commit: "so far", conversation: null });
    expect(played.phase("execute")).toMatchObject({
      state: "live",
      spec: { why: "guidance" },
      snapshot: { commit: "so far" },
    });
    expect(played.until().task("T1").attempts).toBe(1);
  });

  test("a session that ends before the change reaches it goes on, and so does one that is at the gate", () => {
    const late = new PlayedRun().until("execute").say("Blue.").finish("lead", guides("T1"));
    expect(late.finish("execute", late.executed("execute", { guidanceRead: 0 })).working).toEqual(["execute T1"]);
    expect(new PlayedRun().until("checks").say("Blue.").finish("lead", guides("T1")).working).toEqual(["execute T1"]);
  });

  test("a large change shows which tasks it affects, stops them, and replans in the person's own words", () => {
    const played = new PlayedRun({ plan: chain(3) })
      .until("execute T2")
      .say("Use SQLite instead.")
      .finish("lead", aReplan({ reply: "That is a big one." }));
    expect(played.leadSaid[1]).toContain("- T2: Task T2\n- T3: Task T3");
    expect(played.working).toEqual(["plan"]);
    expect(played.phase("plan").spec.directions).toContain("Tester wrote: Use SQLite instead.");
    expect([played.until().run.status, played.run.counts.replans]).toEqual(["verified", 0]);
  });

  test('"stop" asks whether to finish the current task first', () => {
    const played = new PlayedRun({ plan: chain(2) })
      .until("execute")
      .say("Stop.")
      .finish("lead", speaks({ asks_to_stop: true }));
    expect(played.waitingOn).toEqual(["decision"]);
    played.answer().until();
    expect([played.run.status, played.task("T1").status, played.task("T2").status]).toEqual([
      "paused",
      "done",
      "pending",
    ]);
  });

  test("a message can answer an open checkpoint, as its author", () => {
    const played = new PlayedRun({ autonomy: "standard" }).until().say("Looks good, go ahead.");
    played.finish("lead", speaks({ answers_checkpoint: { id: played.state.checkpoints[0].id, decision: "approve" } }));
    expect(played.history.checkpoints[0].resolution).toEqual({
      summary: "Approved",
      text: "Looks good, go ahead.",
      by: "Tester",
    });
    expect(played.working).toEqual(["execute T1"]);
  });

  test("but not one that opened after it, nor a confirmation", () => {
    const approve = (played) =>
      played.finish(
        "lead",
        speaks({ answers_checkpoint: { id: played.state.checkpoints[0].id, decision: "approve" } }),
      );
    const early = new PlayedRun({ autonomy: "standard" }).until("plan").say("Yes.").finish("plan");
    expect(approve(early).waitingOn).toEqual(["plan"]);
    const unproven = new PlayedRun({
      criteria: [aCriterion("C1"), aCriterion("C2", { kind: "anti", command: undefined })],
    })
      .until()
      .say("Yes.");
    expect(approve(unproven).waitingOn).toEqual(["confirmation"]);
  });

  test("an answer and a message during a lead's session both reach the next, and the older cannot undo them", () => {
    const played = new PlayedRun({ autonomy: "standard" }).until().say("First.");
    const older = played.phase("lead");
    played.answer({ decision: "approve", text: "Go." }).say("Second.").interrupt("lead", UNREADABLE);

    expect(() => played.finish(older, aReplan())).toThrow("is not live");
    expect(played.phase("lead").spec.messageIds).toEqual(["message-1"]);
    expect(played.run.agenda.answers).toHaveLength(1);
    expect(played.finish("lead", speaks()).phase("lead").spec.messageIds).toEqual(["message-2"]);
    expect(played.finish("lead", speaks()).working).toEqual(["execute T1"]);
  });

  test("a message is put to the lead even when it has just failed twice at something else", () => {
    const played = new PlayedRun().reject().interrupt("lead", UNREADABLE).say("Blue.").interrupt("lead", UNREADABLE);
    expect([played.phase("lead").spec.trigger, played.leadSaid]).toEqual(["message", []]);
  });

  test("a wish outlives its task, and a replan keeps the work of a task that stays", () => {
    const played = new PlayedRun({ plan: chain(2) }).until("review").say("Blue.").finish("lead", guides("T2"));
    expect(played.run.agenda.answers).toMatchObject([{ answer: "Make it blue." }]);
    const { commit } = played.state.attempts[0].candidate;
    expect(played.say("More.").finish("lead", aReplan()).until("execute").phase("execute").spec.from).toBe(commit);
  });

  test.each([
    ["no model can be reached", (played) => played.interrupt("lead", providerSays("outage")), "running"],
    [
      "the lead cannot be read",
      (played) => played.interrupt("lead", UNREADABLE).interrupt("lead", UNREADABLE),
      "running",
    ],
    ["the run is cancelled", (played) => played.command("run.cancel"), "cancelled"],
  ])("when %s, the engine answers with the run's state", (_, trouble, status) => {
    const played = trouble(new PlayedRun().until("execute").say("How far?"));
    expect(played.history.messages).toMatchObject([
      { automatic: true, text: expect.stringContaining("Finished: 0 of 1 task.") },
      { status: "answered" },
    ]);
    expect(played.run.status).toBe(status);
  });

  test("a run that is proven waits for the lead's answer before it ends", () => {
    const played = new PlayedRun().until("verify").say("One more thing?").finish("verify");
    expect(played.run.status).toBe("running");
    expect(played.finish("lead").run.status).toBe("verified");
  });

  test("the lead answers while the run is paused", () => {
    const played = new PlayedRun()
      .until("execute")
      .command("run.pause", { when: "now" })
      .interrupt("execute", { type: "stopped" });
    expect(played.say("Why paused?").working).toEqual(["lead"]);
  });
});
