import { describe, expect, test } from "vitest";
import { aCriterion, aPlan, aReplan, aTask, leadSays, providerSays } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { churningFiles } from "./ladder";

const execute = (played, fields) => played.until("execute").finish("execute", played.executed("execute", fields));
const blocked = (blocker) => ({
  ending: { type: "answered", answer: { status: "blocked", blocker, summary: "protoc is missing." } },
});
const NO_CHANGE = { files: [], tree: "unchanged" };

describe("the ladder", () => {
  test("the same model, then the strong one, then a replan that is given every finding", () => {
    const played = new PlayedRun().reject("First.").reject("Second.");
    expect(churningFiles(played.task("T1"))).toEqual(["src/file.js"]);
    played.reject("Third.").until("plan");

    expect(played.history.attempts.map(({ tier }) => tier)).toEqual(["fast", "fast", "strong"]);
    expect(played.count("lead")).toBe(3);
    expect(played.phase("plan").spec.findings.map((text) => text.split("\n")[1])).toEqual([
      "First.",
      "Second.",
      "Third.",
    ]);
    expect(played.history.learnings.map(({ kind }) => kind)).toEqual(["gave_up", "gave_up", "gave_up"]);
    expect(played.until("execute").phase("execute")).toMatchObject({ agent: { tier: "fast" }, spec: { from: "base" } });
  });

  test("a retry starts from the earlier work, unless the lead says to start clean", () => {
    const kept = new PlayedRun().reject().until("execute");
    expect(kept.phase("execute").spec.from).toBe(kept.history.attempts[0].candidate.commit);
    const clean = new PlayedRun()
      .reject()
      .finish("lead", leadSays("execute_task", { task_id: "T1", start_clean: true }));
    expect(clean.phase("execute").spec.from).toBe("base");
  });

  test("the lead cannot take the second step on a weaker model", () => {
    const played = new PlayedRun()
      .reject()
      .reject()
      .finish("lead", leadSays("execute_task", { task_id: "T1", tier: "fast" }));
    expect(played.phase("execute").agent.tier).toBe("strong");
  });

  test("nor give a complex task to a weaker one", () => {
    const played = new PlayedRun({
      plan: aPlan(aTask("T1", { complexity: "complex" })),
      settings: { askLead: "always" },
    }).until("lead");
    expect(
      played.finish("lead", leadSays("execute_task", { task_id: "T1", tier: "fast" })).phase("execute").agent.tier,
    ).toBe("strong");
  });

  test("a narrowed task keeps its id, and a new one after it takes the rest and the criteria", () => {
    const plan = aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"], criteria: [] }));
    const narrow = { keep: "Only the parser.", rest_title: "The printer", rest: "Print it." };
    const played = new PlayedRun({ plan })
      .reject()
      .reject()
      .finish("lead", leadSays("execute_task", { task_id: "T1", narrow }));

    expect(played.state.tasks).toMatchObject([
      { id: "T1", narrowedTo: "Only the parser.", criteria: [], attempts: 3 },
      { id: "T1-rest", dependsOn: ["T1"], criteria: ["C1"], attempts: 0 },
      { id: "T2", dependsOn: ["T1", "T1-rest"] },
    ]);
    expect(played.until().run).toMatchObject({ status: "verified", planVersion: 2 });
  });

  test("the same change failing twice forces a replan, whatever the lead wants", () => {
    const played = new PlayedRun();
    execute(execute(played, { tree: "the same" }).reject(), { tree: "the same" });
    expect(played.count("review")).toBe(1);
    played.finish("lead", leadSays("execute_task", { task_id: "T1" }));
    expect(played.run.agenda.refusals[0]).toContain("the very same change");
    expect(played.finish("lead").phase("plan").spec.failedApproaches[0]).toContain("src/file.js");
  });

  test("after three replans the run is stuck, and trying again with guidance starts the count afresh", () => {
    const played = new PlayedRun();
    for (let times = 0; times < 4; times += 1) played.reject().finish("lead", aReplan());
    expect([played.waitingOn, played.working, played.count("plan")]).toEqual([["stuck"], [], 4]);

    played.answer({ decision: "approve", text: "Use the standard library." });
    expect([played.working, played.run.counts.replans]).toEqual([["plan"], 0]);
    expect(played.run.agenda.answers.at(-1).answer).toContain("Use the standard library.");
  });

  test("a cancelled run records what it gave up on", () => {
    const played = new PlayedRun().reject("The library is abandoned.").command("run.cancel");
    expect(played.history.learnings).toEqual([
      { kind: "gave_up", text: expect.stringContaining("The library is abandoned.") },
    ]);
  });
});

describe("an attempt that changes nothing", () => {
  const afterFirstTask = () => {
    const plan = aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"], criteria: ["C2"] }));
    return execute(
      new PlayedRun({ criteria: [aCriterion("C1"), aCriterion("C2")], plan }).until("execute T2"),
      NO_CHANGE,
    );
  };

  test("has failed, and is not reviewed", () => {
    const played = execute(new PlayedRun(), NO_CHANGE);
    expect([played.task("T1").failures[0].summary, played.working]).toEqual(["Changed nothing", ["lead"]]);
  });

  test("may be skipped when the engine finds its criteria met already", () => {
    const played = afterFirstTask().finish("recheck");
    expect(played.phase("lead").spec.suggestion).toMatchObject({
      action: "skip_task",
      skip_reason: expect.stringContaining("C2 passed"),
    });
    expect([played.until().run.status, played.task("T2").status]).toEqual(["verified", "skipped"]);
  });

  test("may not be skipped when they are not", () => {
    const played = afterFirstTask();
    played
      .finish("recheck", played.checked("recheck", { C2: "fail" }))
      .finish("lead", leadSays("skip_task", { task_id: "T2", skip_reason: "Done." }));
    expect(played.run.agenda.refusals[0]).toContain("would leave C2 unmet");
  });
});

describe("no attempt is spent", () => {
  const LIMIT = { ending: { type: "limit", detail: "It reached 30 turns." } };

  test("at a turn limit, twice at most, while the files keep changing", () => {
    const played = execute(execute(new PlayedRun(), LIMIT), LIMIT);
    const { candidate, solo } = played.state.attempts[0];
    expect(played.phase("execute")).toMatchObject({
      spec: { from: candidate.commit, why: "turn_limit" },
      snapshot: { conversation: solo.snapshot.conversation },
    });
    expect(played.task("T1").failures).toEqual([]);

    expect(execute(played, LIMIT).task("T1").failures).toHaveLength(1);
    expect(execute(new PlayedRun(), { ...LIMIT, progressed: false }).task("T1").failures).toHaveLength(1);
  });

  test.each([
    ["environment", ["environment"], []],
    ["wrong_check", ["approval"], []],
    ["question", [], ["lead"]],
  ])("when an executor is blocked by %s", (blocker, waitingOn, working) => {
    const played = execute(new PlayedRun(), blocked(blocker));
    expect([played.waitingOn, played.working, played.task("T1").attempts]).toEqual([waitingOn, working, 0]);
    if (waitingOn.length > 0) played.answer({ decision: blocker === "wrong_check" ? "reject" : "approve" });
    expect([played.until().run.status, played.task("T1").attempts]).toEqual(["verified", 1]);
  });

  test("but the third blocked answer is stuck", () => {
    const played = new PlayedRun();
    for (let times = 0; times < 3; times += 1) execute(played, blocked("question"));
    expect(played.waitingOn).toEqual(["stuck"]);
  });

  test("when we fail: the phase is redone, and only three faults in a row ask people", () => {
    const ours = { type: "ours", detail: "The sandbox did not start." };
    const played = new PlayedRun().until("execute").interrupt("execute", ours).interrupt("execute", ours);
    played.interrupt("execute", { type: "stopped" }).interrupt("execute", providerSays("outage")).fireTimer();
    expect(played.interrupt("execute", ours).interrupt("execute", ours).working).toEqual(["execute T1"]);
    expect([played.interrupt("execute", ours).waitingOn, played.task("T1").attempts]).toEqual([["stuck"], 1]);
  });
});

describe("a provider's trouble", () => {
  const snapshot = { commit: "so far", conversation: null };

  test("a limit pauses the run until the time that was named, and the work goes on from its snapshot", () => {
    const played = new PlayedRun().until("execute");
    played.interrupt("execute", providerSays("rate_limit", Date.UTC(2030, 0, 1, 2, 30)), snapshot);
    expect([played.run.status, played.working]).toEqual(["paused", []]);
    expect(played.run.reason).toBe("Anthropic is limiting requests. The run tries again at 02:30:00 UTC.");
    expect(played.fireTimer().phase("execute").snapshot).toEqual(snapshot);
    expect(played.until().task("T1").attempts).toBe(1);
  });

  test("an hour of failure with no end named is stuck", () => {
    const played = new PlayedRun().until("execute");
    const began = played.now;
    while (played.interrupt("execute", providerSays("outage")).run.status === "paused") played.fireTimer();
    expect(played.waitingOn).toEqual(["stuck"]);
    expect(Math.floor((played.now - began) / 600_000)).toBe(6);
  });

  test.each([
    ["no_credit", "top it up"],
    ["bad_key", "add a new one"],
  ])("%s asks an admin, and names no time", (cause, advice) => {
    const played = new PlayedRun().until("execute").interrupt("execute", providerSays(cause));
    expect([played.waitingOn, played.run.providerWait, played.timer]).toEqual([["environment"], null, null]);
    expect(played.run.reason).toContain(advice);
  });

  test("a key that was replaced by another vendor's meanwhile is the one used", () => {
    const played = new PlayedRun().until("execute").interrupt("execute", providerSays("bad_key"));
    played.state = { ...played.state, settings: { ...played.state.settings, vendors: ["google"] } };
    expect(played.answer().phase("execute").agent.vendor).toBe("google");
  });
});

describe("budgets", () => {
  const spent = { type: "budget", scope: "run", spent: "usd", limit: 25 };
  const twoAtWork = () => new PlayedRun({ plan: aPlan(aTask("T1"), aTask("T2")) }).until("execute");

  test("running out asks once, and raising it goes on with the work intact", () => {
    const played = twoAtWork()
      .interrupt("execute T1", spent, { commit: "so far", conversation: null })
      .interrupt("execute T2", spent);
    expect([played.waitingOn, played.working]).toEqual([["budget"], []]);
    played.answer({ decision: "approve", budget: { usd: 40 } });
    expect([played.run.budgetUsd, played.phase("execute T1").snapshot.commit]).toEqual([40, "so far"]);
  });

  test("a text alone never raises it", () => {
    const played = twoAtWork().interrupt("execute T1", spent);
    expect(() => played.answer({ decision: "answer", text: "No more." })).toThrow("Answer with one of");
  });

  test("raising the monthly one lets the run go on", () => {
    const played = twoAtWork().interrupt("execute T1", { ...spent, scope: "organisation" });
    expect(played.command("organisation.mend", { what: "provider" }).waitingOn).toEqual(["budget"]);
    expect(played.command("organisation.mend", { what: "organisation_budget" }).live).toHaveLength(2);
  });

  test("a refusal from before the budget was raised asks nobody", () => {
    const played = twoAtWork()
      .interrupt("execute T1", spent)
      .command("run.budget", { budget: { usd: 30 } });
    expect([played.interrupt("execute T2", spent).waitingOn, played.live.length]).toEqual([[], 2]);
  });
});

describe("pause and cancel", () => {
  test("pausing now stops the sessions, and resuming continues them", () => {
    const played = new PlayedRun().until("execute").command("run.pause", { when: "now" });
    expect([played.run.status, played.orders.at(-1).type]).toEqual(["paused", "phase.stop"]);
    expect(played.interrupt("execute", { type: "stopped" }).working).toEqual([]);
    expect(played.command("run.resume").until().task("T1")).toMatchObject({ status: "done", attempts: 1 });
  });

  test("pausing after the current task lets it merge, and begins no other", () => {
    const plan = aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"] }));
    const played = new PlayedRun({ plan }).until("execute").command("run.pause", { when: "after_task" });
    expect(played.run.status).toBe("running");
    expect([played.until().run.status, played.state.tasks.map(({ status }) => status)]).toEqual([
      "paused",
      ["done", "pending"],
    ]);
  });

  test("cancelling stops every phase and closes every checkpoint", () => {
    const played = new PlayedRun({ plan: aPlan(aTask("T1"), aTask("T2")) })
      .until("execute")
      .interrupt("execute T1", providerSays("bad_key"));
    const { id } = played.phase("execute T2");
    played.command("run.cancel");
    expect([played.run.status, played.state.phases, played.waitingOn]).toEqual(["cancelled", [], []]);
    expect(played.orders).toContainEqual({ type: "phase.stop", phaseId: id });
    expect(() => played.command("run.resume")).toThrow("has ended as cancelled");
  });
});
