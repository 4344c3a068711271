import { describe, expect, test } from "vitest";
import { aCriterion, anInterviewQuestion, aPlan, aReplan, aTask, gathered } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";
import { weaknessesOf } from "./weak-criteria";

const triaged = (complexity, options = {}) =>
  new PlayedRun(options).finish("triage", { complexity, reasoning: "So it seems." });
const withTests = (played, name) => played.until(name).finish(name, played.checked(name, { test: "pass" }));

describe("triage", () => {
  test("a trivial brief goes straight to one task, and claims only that the project's checks still pass", () => {
    const played = withTests(withTests(triaged("trivial", { autonomy: "standard" }), "baseline"), "verify");
    expect(["gather", "criteria", "plan", "execute", "review"].map((kind) => played.count(kind))).toEqual([
      0, 0, 0, 1, 1,
    ]);
    expect(played.state.criteria).toMatchObject([
      { text: "The project's own checks still pass.", verdict: "pass", commit: played.run.headCommit },
    ]);
    expect(played.run.status).toBe("verified");
  });

  test("with no checks, or none that ran at the end, a person confirms it", () => {
    expect(triaged("trivial").until().waitingOn).toEqual(["confirmation"]);
    const allRed = triaged("trivial");
    allRed.finish("baseline", allRed.checked("baseline", { test: { standing: "inherited" } }));
    expect(allRed.state.criteria[0].decidedBy).toBe("person");
    expect(withTests(triaged("trivial"), "baseline").until().waitingOn).toEqual(["confirmation"]);
  });

  test.each(["simple", "moderate"])("a %s brief takes the whole flow", (complexity) => {
    expect(triaged(complexity).working).toEqual(["baseline", "gather"]);
  });

  test("a person can overrule it either way, until work has merged", () => {
    const raised = triaged("trivial").until("execute").command("triage.overrule", { complexity: "moderate" });
    expect([raised.working, raised.state.tasks, raised.run.triage.by]).toEqual([["gather"], [], "Tester"]);
    expect(() => raised.until("propose").command("triage.overrule", { complexity: "trivial" })).toThrow(
      "Work has merged already",
    );

    const lowered = new PlayedRun({ autonomy: "standard" })
      .until()
      .command("triage.overrule", { complexity: "trivial" });
    expect([lowered.working, lowered.waitingOn]).toEqual([["execute T1"], []]);
  });
});

describe("the interview", () => {
  const asking = (autonomy, ...questions) =>
    new PlayedRun({ autonomy })
      .finish("baseline")
      .until("gather")
      .finish("gather", gathered(...questions));
  const [big, small] = [anInterviewQuestion("BigInt?"), anInterviewQuestion("Colour?", { blocking: false })];

  test("only a blocking question stops the run, and under full autonomy none does", () => {
    expect(asking("standard", big, small).waitingOn).toEqual(["clarification"]);
    for (const played of [asking("standard", small), asking("full", big)]) {
      expect([played.working, played.run.interview.answered]).toMatchObject([
        ["criteria"],
        [{ answer: "No", by: null }],
      ]);
    }
  });

  test("answers are kept one by one, a skipped question takes its recommendation, and a surprise gets another round", () => {
    const played = asking("standard", big, small).answer({ decision: "answer", answers: ["Yes", null] });
    expect(played.run.interview.answered).toEqual([
      { question: "BigInt?", answer: "Yes", by: "Tester" },
      { question: "Colour?", answer: "No", by: null },
    ]);
    expect(played.phase("gather").spec.round).toBe(2);
    expect(played.finish("gather", gathered(big)).working).toEqual(["criteria"]);
  });

  test("accepting every recommendation needs no further round", () => {
    expect(asking("standard", big, small).answer().working).toEqual(["criteria"]);
  });

  test("it ends after five rounds", () => {
    const played = new PlayedRun({ autonomy: "standard" }).finish("baseline").until("gather");
    while (played.working.includes("gather")) {
      played
        .finish("gather", gathered(anInterviewQuestion(`Question ${played.count("gather")}?`)))
        .answer({ decision: "answer", text: "Something else." });
    }
    expect([played.count("gather"), played.run.interview.answered.length, played.working]).toEqual([
      5,
      5,
      ["criteria"],
    ]);
  });

  test("a change asked for in the chat meanwhile reaches the criteria's author and the planner", () => {
    const played = new PlayedRun().until("gather").say("Add divide too.").finish("lead", aReplan());
    expect(played.run.agenda.answers[0].answer).toContain("Add divide too.");
    expect(played.until("plan").phase("plan").spec.directions).toContain("Tester wrote: Add divide too.");
  });
});

describe("weak criteria", () => {
  test.each(["The app works correctly.", "Search is fast.", "The form is user-friendly."])("%j is vague", (text) => {
    expect(weaknessesOf(aCriterion("C1", { text }))).toEqual([expect.stringContaining("is vague")]);
  });

  test.each([
    "npm test || true",
    "npm test; exit 0",
    "npm test | tail -5; echo done",
    "true",
    "grep -q x a || echo missing",
    "node server.js &",
  ])("%j cannot fail", (command) => {
    expect(weaknessesOf(aCriterion("C1", { command }))).toEqual([
      expect.stringContaining("exits with 0 whatever happens"),
    ]);
  });

  test.each([
    { command: "npm test | tail -5" },
    { command: "npm test && echo ok" },
    { command: "grep -q x a || exit 1; echo ok" },
    { command: `node -e "check(); true"` },
    { command: "echo hi | node cli.js 2>&1" },
    { command: "n=$(wc -l < a); echo $n", kind: "metric" },
    { text: "GET /health works correctly, answering 200." },
  ])("%j is fine", (fields) => {
    expect(weaknessesOf(aCriterion("C1", fields))).toEqual([]);
  });
});

describe("red first", () => {
  const criteria = ["C1", "C2", "C3"].map((id) => aCriterion(id));
  const tryOnBase = (played, verdicts) =>
    played.untilRedFirst().finish("baseline", played.checked("baseline", verdicts));

  test("checks that are red through their own fault go back to their author, twice, and then to a person", () => {
    const played = new PlayedRun({ criteria });
    const verdicts = { C1: { ownFault: "A syntax error." }, C2: { ownFault: "A missing program." } };
    const { feedback } = tryOnBase(played, verdicts).phase("criteria").spec;
    expect(feedback.match(/The check of C\d/g)).toEqual(["The check of C1", "The check of C2"]);
    expect(tryOnBase(tryOnBase(played, verdicts), verdicts).waitingOn).toEqual(["decision"]);
  });

  test("a metric that prints its number and then fails is broken", () => {
    const played = new PlayedRun({
      criteria: [aCriterion("C1", { kind: "metric", target: { op: "<=", value: 0, unit: "lines" } })],
    });
    expect(tryOnBase(played, { C1: { output: "0\n" } }).phase("criteria").spec.feedback).toContain("must exit with 0");
  });

  test("a check that already passes is kept as a guard", () => {
    const played = tryOnBase(new PlayedRun({ criteria }), { C1: "pass" });
    expect([played.working, played.state.criteria[0]]).toMatchObject([["plan"], { before: "pass", ratcheted: true }]);
  });

  test("with no success check red they go back once, and then a person decides, even under full autonomy", () => {
    const played = new PlayedRun({ criteria: [aCriterion("C1"), aCriterion("C2", { kind: "anti" })] });
    expect(tryOnBase(played, { C1: "pass" }).working).toEqual(["criteria"]);
    expect([tryOnBase(played, { C1: "pass" }).waitingOn, played.count("plan")]).toEqual([["decision"], 0]);
    expect(played.answer({ decision: "answer", option: "Go on with them as they are" }).working).toEqual(["plan"]);
  });
});

describe("editing at the approval", () => {
  const waiting = () => new PlayedRun({ autonomy: "standard" }).until();
  const edit = (played, what, fields) =>
    played.command(`${what}.edit`, { checkpointId: played.state.checkpoints[0].id, ...fields });

  test("edited criteria are tried on the base, and put to people again with the plan", () => {
    const played = waiting();
    const [{ id: checkpointId }] = played.state.checkpoints;
    edit(played, "criteria", { criteria: { criteria: [aCriterion("C1", { command: "other" })] } });
    expect(played.working).toEqual(["baseline"]);
    expect([played.until().waitingOn, played.count("plan"), played.state.criteria[0].command]).toEqual([
      ["plan"],
      1,
      "other",
    ]);
    expect(() => played.command("checkpoint.answer", { checkpointId, answer: { decision: "approve" } })).toThrow(
      "already closed",
    );
  });

  test("a new criterion that no task serves gets a new plan", () => {
    const played = edit(waiting(), "criteria", { criteria: { criteria: [aCriterion("C1"), aCriterion("C2")] } }).finish(
      "baseline",
    );
    expect(played.phase("plan").spec.directions[0]).toContain("C2 is not met yet");
  });

  test("an edited plan is a new version, and a broken one is refused with its errors", () => {
    const played = waiting();
    expect(() => edit(played, "plan", { plan: aPlan(aTask("T1", { depends_on: ["T9"] })) })).toThrow(
      "T1 depends on T9",
    );
    edit(played, "plan", { plan: aPlan(aTask("T1", { description: "Mine." })) });
    expect([played.waitingOn, played.run.planVersion, played.task("T1").description]).toEqual([["plan"], 2, "Mine."]);
  });

  test("once building has begun the criteria are locked", () => {
    const played = new PlayedRun().reject().finish("lead", aReplan());
    played.finish("plan", played.planned(aPlan(aTask("T1", { changes_tests: ["test/old.js"] }))));
    expect(() => edit(played, "criteria", { criteria: { criteria: [aCriterion("C1")] } })).toThrow("cannot be edited");
  });
});
