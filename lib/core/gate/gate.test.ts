import { describe, expect, test } from "vitest";
import { aCriterion, aPlan, aReview, aTask } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";

const criteria = [aCriterion("C1"), aCriterion("C2"), aCriterion("C3", { kind: "anti" })];

describe("review", () => {
  test.each([
    [aReview(3), "checks T1"],
    [aReview(2), "lead"],
    [aReview(5, { critical_issues: ["It deletes the database."] }), "lead"],
    [aReview(2, { earlier_findings_fixed: true }), "lead"],
  ])("%j is followed by %s", (review, next) => {
    expect(new PlayedRun().until("review").finish("review", review).working).toEqual([next]);
  });

  test("a second review's new points about old lines become notes, and spend no attempt", () => {
    const fussy = aReview(2, { earlier_findings_fixed: true, notes_on_old_lines: ["Line 3 could be shorter."] });
    const played = new PlayedRun().reject().until("review").finish("review", fussy).until();
    expect([played.run.status, played.task("T1").attempts]).toEqual(["verified", 2]);
    expect(played.events).toContainEqual(
      expect.objectContaining({ type: "notice", text: expect.stringContaining("Line 3 could be shorter.") }),
    );
  });

  test("a second review still rejects for a critical issue", () => {
    const review = aReview(2, { earlier_findings_fixed: true, critical_issues: ["It leaks the key."] });
    expect(new PlayedRun().reject().until("review").finish("review", review).working).toEqual(["lead"]);
  });

  test("an unreadable review is never an approval, and spends no attempt", () => {
    const played = new PlayedRun().until("review").interrupt("review", { type: "unreadable", detail: "No JSON." });
    expect([played.waitingOn, played.run.headCommit]).toEqual([["stuck"], "base"]);
    expect([played.answer().working, played.task("T1").attempts]).toEqual([["review T1"], 1]);
  });
});

describe("checks", () => {
  test("the gate runs what has passed, and what this task is the last to serve", () => {
    const plan = aPlan(aTask("T1", { criteria: ["C1", "C2"] }), aTask("T2", { depends_on: ["T1"], criteria: ["C2"] }));
    const played = new PlayedRun({ criteria, plan }).untilRedFirst();
    played.finish("baseline", played.checked("baseline", { C3: "pass" }));
    expect(played.until("checks T1").phase("checks").spec.criteria).toEqual(["C1", "C3"]);
    expect(played.until("checks T2").phase("checks").spec.criteria).toEqual(["C1", "C2", "C3"]);
  });

  test("checks outrank a perfect review, and failures are listed in the order in which to fix them", () => {
    const played = new PlayedRun().until("checks");
    played.finish(
      "checks",
      played.checked("checks", { audit: "fail", test: "fail", build: "inconclusive", types: "fail" }),
    );
    const [{ findings }] = played.task("T1").failures;
    expect(findings.map((finding) => /output of (\w+)/.exec(finding)[1])).toEqual(["types", "build", "test", "audit"]);
    expect(played.run.headCommit).toBe("base");
  });

  test("a criterion that was due and did not run fails the attempt", () => {
    const played = new PlayedRun()
      .until("checks")
      .finish("checks", { commit: "landing", conflicts: [], secrets: [], checks: [], weakened: [] });
    expect(played.task("T1").failures).toMatchObject([{ summary: "C1 did not run" }]);
  });

  test("dependencies that cannot be installed on the base ask people before any plan is paid for", () => {
    const played = new PlayedRun().until("baseline");
    played.finish("baseline", played.checked("baseline", { install: { standing: "cannot_run" } }));
    expect([played.waitingOn, played.count("plan")]).toEqual([["environment"], 0]);
    expect(played.answer().until().run.status).toBe("verified");
  });
});

describe("security review", () => {
  const kindsAfterChecks = (task, review = aReview(5), files = ["src/file.js"]) => {
    const played = new PlayedRun({ plan: aPlan(aTask("T1", task)) }).until("execute");
    return played.finish("execute", played.executed("execute", { files })).finish("review", review).finish("checks")
      .working;
  };

  test("a concern, or work on authentication, secrets or queries, adds one after the checks", () => {
    expect(kindsAfterChecks({}, aReview(4, { security_concerns: ["The path is not checked."] }))).toEqual([
      "security T1",
    ]);
    expect(kindsAfterChecks({ title: "Reset a password" })).toEqual(["security T1"]);
    expect(kindsAfterChecks({ description: "Speed up the orders query." })).toEqual(["security T1"]);
    expect(kindsAfterChecks({}, aReview(5), ["src/authMiddleware.ts"])).toEqual(["security T1"]);
    expect(kindsAfterChecks({ title: "Show the author of a post" })).toEqual(["merge T1"]);
  });

  test("a concern in a review that rejected still calls for one later", () => {
    const played = new PlayedRun().until("review").finish("review", aReview(2, { security_concerns: ["Unsafe."] }));
    expect(played.until().count("security")).toBe(1);
  });

  test("its rejection spends the attempt, and the next candidate gets one too", () => {
    const played = new PlayedRun().until("review").finish("review", aReview(4, { security_concerns: ["Unsafe."] }));
    played.until("security").finish("security", aReview(1, { critical_issues: ["Injection."] }));
    expect(played.run.headCommit).toBe("base");
    expect(played.until().count("security")).toBe(2);
  });
});

describe("tasks side by side", () => {
  const both = (first = {}, second = {}) =>
    new PlayedRun({
      criteria: criteria.slice(0, 2),
      plan: aPlan(aTask("T1", first), aTask("T2", { criteria: ["C2"], ...second })),
    }).until("execute");

  test("simple tasks with nothing in common run at once", () => {
    expect(both().working).toEqual(["execute T1", "execute T2"]);
  });

  test.each([
    [{}, { depends_on: ["T1"] }],
    [{}, { expected_files: ["src/T1.js"] }],
    [{}, { expected_files: ["src/"] }],
    [{ expected_files: ["src/**/*.js"] }, {}],
    [{}, { expected_files: [] }],
    [{ complexity: "complex" }, {}],
    [{}, { complexity: "complex" }],
    ...["package.json", "pnpm-lock.yaml", "prisma/schema.prisma", "vite.config.ts", "app/layout.tsx"].map((path) => [
      {},
      { expected_files: [path] },
    ]),
  ])("%j and %j run one after the other", (first, second) => {
    expect(both(first, second).working).toEqual(["execute T1"]);
  });

  test("merges go one at a time, and the second is checked on top of the first", () => {
    const played = both().finish("execute T1").finish("execute T2").finish("review T1").finish("review T2");
    expect(played.working).toEqual(["checks T1"]);
    played.finish("checks T1").finish("merge T1");
    expect(played.phase("checks T2").spec).toMatchObject({ head: played.task("T1").commit, criteria: ["C1", "C2"] });
  });

  test("a conflict goes back to the executor with its markers, spends no attempt, and is reviewed again", () => {
    const played = both()
      .until("checks T2")
      .finish("checks T2", { commit: "with markers", conflicts: ["src/index.js"], checks: [] });
    expect(played.phase("execute T2").spec).toEqual({
      from: "with markers",
      why: "conflict",
      conflicts: ["src/index.js"],
    });
    expect(played.state.attempts[0].baseCommit).toBe(played.run.headCommit);
    expect(played.finish("execute T2").working).toEqual(["review T2"]);
    expect(played.until().task("T2")).toMatchObject({ status: "done", attempts: 1 });
  });
});

describe("tiers", () => {
  const files = (count) => Array.from({ length: count }, (_, index) => `src/${index}.js`);

  test.each([
    ["one existing file", { expected_files: files(1) }, { existingFiles: files(1) }, "fast"],
    ["only new files", { expected_files: files(5) }, {}, "fast"],
    ["two existing files", { expected_files: files(2) }, { existingFiles: files(2) }, "standard"],
    ["four existing files", { expected_files: files(4) }, { existingFiles: files(4) }, "strong"],
    ["a complex task", { complexity: "complex" }, {}, "strong"],
    ["an empty repository's first task", {}, { emptyRepository: true }, "strong"],
  ])("%s", (_, task, facts, tier) => {
    const played = new PlayedRun().until("plan");
    played.finish("plan", played.planned(aPlan(aTask("T1", task)), facts));
    expect(played.phase("execute").agent.tier).toBe(tier);
  });

  test("a project can raise its lowest tier", () => {
    expect(new PlayedRun({ settings: { lowestTier: "standard" } }).until("execute").phase("execute").agent.tier).toBe(
      "standard",
    );
  });
});
