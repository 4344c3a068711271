import { describe, expect, test } from "vitest";
import { aPlan, aReplan, aTask, leadSays } from "@/test/core/answers";
import { BREAKDOWN, combined, integrated, memberResult, peerSays, signal } from "@/test/core/crew";
import { aCrew, attemptOf, member, reviewersSay, untilFinalReview, vendorsOf } from "@/test/core/played-crew";
import { PlayedRun } from "@/test/core/played-run";
import { vendorFails } from "@/test/core/vendor-fails";
import { GIVE_BACK } from "../../by-hand/keep-with-people";
import { lineUpOf } from "./line-up";
import { breakdownErrors } from "./ownership";
import { staysWithinConflicts } from "./resolution";

const lineUp = (played) => lineUpOf(attemptOf(played).crew.absent);
const blocked = (blocker) => ({
  ending: { type: "answered", answer: { status: "blocked", summary: "Cannot.", blocker } },
});

test("a crew's candidate passes the same gate as any other", () => {
  const played = aCrew().until();
  const kinds = played.history.phases.filter(({ attemptId }) => attemptId).map(({ kind }) => kind);
  expect(kinds.join(" ")).toBe(
    "preflight breakdown crew crew crew peer_review peer_review peer_review combine review checks merge",
  );
  expect(played.run.status).toBe("verified");
});

describe("line-ups", () => {
  test.each([
    ["all", ["anthropic", "openai", "google"], ["google", "anthropic", "openai"]],
    ["without_openai", ["anthropic", "google"], ["google", "anthropic", "google"]],
    ["without_anthropic", ["openai", "google"], ["google", "openai", "openai"]],
    ["without_google", ["anthropic", "openai"], ["anthropic", "anthropic", "openai"]],
    ["one_vendor", ["openai"], ["openai", "openai", "openai"]],
  ])("%s leaves no assignment undone", (name, vendors, takers) => {
    const played = aCrew({ settings: { vendors } });
    expect([lineUp(played).name, vendorsOf(played, "crew")]).toEqual([name, takers]);
  });

  test("the run's first choice of executor takes the implementation", () => {
    expect(vendorsOf(aCrew({ vendors: { executor: "openai" } }), "crew")).toEqual(["google", "openai", "anthropic"]);
  });

  test("midway, an assignment is handed on with its files, and the line-up says why", () => {
    const played = aCrew();
    const snapshot = { commit: "so-far", conversation: null };
    vendorFails(played, member(played, "implementation"), { cause: "rate_limit", snapshot });

    expect(member(played, "implementation")).toMatchObject({ agent: { vendor: "openai" }, snapshot });
    expect(lineUp(played)).toEqual({ name: "without_anthropic", why: expect.stringContaining("Anthropic") });
    expect([played.run.status, played.task("T1").attempts]).toEqual(["running", 1]);
    expect(vendorsOf(untilFinalReview(played), "peer_review").sort()).toEqual(["google", "openai"]);
  });

  test("a vendor that failed its preflight inherits nothing: the run waits for the one that is out", () => {
    const played = new PlayedRun({ workflow: "crew", settings: { vendors: ["anthropic", "openai"] } });
    const absent = ["openai", "google"].map((vendor) => ({ vendor, why: "Its CLI does not start." }));
    played.until("preflight").finish("preflight", { absent });
    vendorFails(played, "breakdown", { cause: "outage" });

    expect([played.run.status, played.state.phases[0].agent.vendor]).toEqual(["paused", "anthropic"]);
  });

  test("the history names the heir that the line-up chose", () => {
    const played = aCrew();
    vendorFails(played, member(played, "tests"), { cause: "outage" });
    expect(played.history.decisions.at(-1).summary).toBe("Hand the work on T1 from Codex to Gemini CLI");
  });

  test("the gate's reviewer is not the vendor of the implementation, whoever ended first", () => {
    const played = aCrew({ settings: { vendors: ["anthropic", "openai"] } });
    expect(vendorsOf(played.until("review"), "review")).toEqual(["openai"]);
  });

  test("with no vendor ready people are asked, and the preflight runs again", () => {
    const played = new PlayedRun({ workflow: "crew" }).until("preflight");
    const absent = ["anthropic", "openai", "google"].map((vendor) => ({ vendor, why: "It does not start." }));
    expect(played.finish("preflight", { absent }).waitingOn).toEqual(["environment"]);
    expect(played.answer().working).toEqual(["preflight T1"]);
  });
});

describe("done", () => {
  test("an agent that says done without signalling complete has not finished, and the retry is a crew with the work", () => {
    const played = aCrew();
    played.finish(member(played, "tests"), memberResult(played, member(played, "tests"))).until("lead");
    const [failure] = played.task("T1").failures;
    expect(failure.findings).toEqual([expect.stringContaining("without signalling")]);
    expect(played.count("review")).toBe(0);
    expect(played.until("crew").phase("crew").spec.from).toBe(failure.commit);
  });

  test("a concern in the last review sends its agent back, and the work is reviewed again", () => {
    const played = reviewersSay(untilFinalReview(aCrew()), peerSays("concerns", ["tests", "Test zero."]));
    expect(played.live.map(({ spec }) => spec.part)).toEqual(["tests"]);
    expect(played.phase("crew").snapshot.conversation).not.toBeNull();
    expect(played.finish("crew").working).toEqual(Array(3).fill("peer_review T1"));
  });

  test("an approving reviewer's last remark sends nobody back", () => {
    const played = reviewersSay(untilFinalReview(aCrew()), peerSays("approved", ["tests", "A nicer name."]));
    expect(played.working).toEqual(["combine T1"]);
  });

  test("three last reviews with concerns spend the attempt, with their findings", () => {
    const played = aCrew();
    for (let round = 0; round < 3; round += 1)
      reviewersSay(untilFinalReview(played), peerSays("concerns", ["tests", "Test zero."]));
    expect(played.finish("combine").task("T1").failures[0].findings).toEqual([expect.stringContaining("Test zero.")]);
  });

  test("reviews that nobody can read never approve: they are asked again, and then people are", () => {
    const played = aCrew();
    const unread = Array(3).fill(peerSays(null));
    for (let round = 0; round < 3; round += 1) reviewersSay(untilFinalReview(played), ...unread);
    expect([played.waitingOn, played.count("combine")]).toEqual([["stuck"], 0]);
    expect(played.answer().until().run.status).toBe("verified");
  });

  test("a blocked agent's peers are asked once, and then the lead, at no cost of an attempt", () => {
    const played = aCrew().finish("crew").finish("crew");
    played.finish("crew", memberResult(played, played.phase("crew"), blocked("question")));
    expect(played.working).toEqual(["peer_review T1", "peer_review T1"]);
    reviewersSay(played).finish("crew", memberResult(played, played.phase("crew"), blocked("question")));
    expect(played.finish("combine").task("T1")).toMatchObject({ attempts: 0, setback: { kind: "question" } });
  });

  test("a complete that is followed by a blocker does not count", () => {
    const played = aCrew();
    signal(signal(played, member(played, "design"), "complete"), member(played, "design"), "blocker");
    expect(attemptOf(played).crew.members[0].signalledComplete).toBe(false);
  });
});

describe("combining", () => {
  const inConflict = () => {
    const played = aCrew().until("combine");
    return played.finish("combine", combined(played, "a.js"));
  };

  test("what the integrator did outside the conflicts is kept for the reviewer", () => {
    const played = inConflict();
    played.finish("integrate", integrated(played, { undone: ["b.js"], strayed: ["a.js"] }));
    expect(played.working).toEqual(["review T1"]);
    expect(attemptOf(played).crew.integrationNotes.join(" ")).toMatch(/b\.js.*undid.*a\.js.*outside the conflicts/);
  });

  test("markers that are left twice never reach the gate", () => {
    const played = inConflict();
    for (let tries = 0; tries < 2; tries += 1) played.finish("integrate", integrated(played, { unresolved: ["a.js"] }));
    expect([played.count("review"), played.task("T1").failures.length]).toEqual([0, 1]);
  });

  const [ours, theirs] = ["a", "b"].map((digit) => digit.repeat(40));
  const conflict = (inner) => `<<<<<<< ${ours}\n${inner}=======\ntwo\n>>>>>>> ${theirs}\n`;
  const merged = `top\n${conflict(conflict("one\n"))}middle\n${conflict("one\n")}end\n`;
  test.each([
    ["top\none\ntwo\nmiddle\nnew\nend\n", true],
    ["top\nmiddle\nend\n", true],
    ["TOP\none\nmiddle\none\nend\n", false],
    ["top\none\nend\n", false],
    ["top\none\nmiddle\none\nend\nmore\n", false],
  ])("the resolution %j stays within its conflicts: %s", (resolved, stays) => {
    expect(staysWithinConflicts(merged, resolved)).toBe(stays);
  });
});

test("a breakdown is refused when a file has two owners, two agents the same work, or a path is a pattern", () => {
  expect(breakdownErrors(BREAKDOWN)).toEqual([]);
  const tests = { work: BREAKDOWN.design.work, files: ["./implementation/a.js", "design.md", "*.md"] };
  expect(breakdownErrors({ ...BREAKDOWN, tests })).toEqual([
    expect.stringContaining('"*.md"'),
    expect.stringContaining("the same work"),
    expect.stringContaining("one owner"),
  ]);
});

describe("people and the lead", () => {
  const guide = (played) =>
    played.say("Use blue.").finish("lead", leadSays("execute_task", { task_id: "T1", retry_context: "Use blue." }));

  test("guidance reaches agents at work and those that have finished", () => {
    const played = guide(aCrew().finish("crew"));
    expect(played.live.map(({ state }) => state)).toEqual(["stopping", "stopping", "live"]);
  });

  test("guidance during the combining goes to the crew, and at the gate to one executor", () => {
    expect(guide(aCrew().until("combine")).working).toEqual(Array(3).fill("crew T1"));
    expect(guide(aCrew().until("review")).working).toEqual(["execute T1"]);
  });

  test("a person's choice holds for one task, and outranks the lead's own", () => {
    const plan = aPlan(aTask("T1"), aTask("T2", { depends_on: ["T1"] }));
    const played = new PlayedRun({ plan })
      .until("execute")
      .command("task.workflow", { taskId: "T2", workflow: "crew" });
    played.reject("Wrong.", "T2").finish("lead", leadSays("execute_task", { task_id: "T2", workflow: "solo" }));
    played.until();
    expect(played.history.attempts.map(({ workflow }) => workflow)).toEqual(["solo", "crew", "crew"]);
    expect(() => played.command("task.workflow", { taskId: "T1", workflow: "crew" })).toThrow("has ended");
  });

  test("the lead's choice holds for the task's retries", () => {
    const played = new PlayedRun()
      .reject()
      .finish("lead", leadSays("execute_task", { task_id: "T1", workflow: "crew" }));
    expect(played.reject().finish("lead").working).toEqual(["preflight T1"]);
  });

  test("a replan in the middle of a review calls everything off", () => {
    const played = untilFinalReview(aCrew()).say("Start over.").finish("lead", aReplan());
    expect(played.working).toEqual(["plan"]);
    expect(played.until().run.status).toBe("verified");
  });
});

describe("a crew that is set aside", () => {
  function givenBack(workflow) {
    const played = aCrew()
      .command("task.workflow", { taskId: "T1", workflow })
      .command("task.take_over", { taskId: "T1" });
    for (const phase of played.live)
      played.interrupt(phase, { type: "stopped" }, { commit: phase.spec.part, conversation: null });
    return played.answer({ decision: "answer", option: GIVE_BACK });
  }

  test.each([
    ["crew", "crew"],
    ["solo", "execute"],
  ])("leaves all three agents' files to a %s attempt", (workflow, kind) => {
    const played = givenBack(workflow);
    expect(played.phase("combine").spec.commits).toEqual(["design", "implementation", "tests"]);

    const result = combined(played, "a.js");
    expect(played.finish("combine", result).until(kind).phase(kind).spec.from).toBe(result.candidate.commit);
    expect(attemptOf(played).solo.advice).toContain("collide in a.js");
    expect(played.until().run.status).toBe("verified");
  });

  test("takes guidance while those files are being combined", () => {
    const played = givenBack("crew").say("Use blue.");
    played.finish("lead", leadSays("execute_task", { task_id: "T1", retry_context: "Use blue." }));
    expect([played.working, played.task("T1").guidance]).toEqual([["combine T1"], ["Use blue."]]);
  });

  test("by a replan keeps the files of an agent that had finished", () => {
    const played = aCrew().finish("crew");
    const { commit } = attemptOf(played).crew.members[0].snapshot;
    expect(played.say("Start over.").finish("lead", aReplan()).until("crew").phase("crew").spec.from).toBe(commit);
  });
});
