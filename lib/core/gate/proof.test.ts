import { describe, expect, test } from "vitest";
import { aCheck, aCriterion, aPlan, aTask } from "@/test/core/answers";
import { PlayedRun } from "@/test/core/played-run";

const gate = (played, verdicts = {}, fields = {}) =>
  played.until("checks").finish("checks", { ...played.checked("checks", verdicts), ...fields });

describe("a check's standing", () => {
  test.each(["inherited", "not_proven"])("%s blocks nothing", (standing) => {
    expect(gate(new PlayedRun(), { test: { standing } }).working).toEqual(["merge T1"]);
  });

  test.each(["cannot_run", "fails_on_head"])("%s asks people, spends no attempt, and is checked again", (standing) => {
    const played = gate(new PlayedRun(), { test: { standing } });
    expect([played.waitingOn, played.task("T1").failures]).toEqual([["environment"], []]);
    expect(played.answer().working).toEqual(["checks T1"]);
  });

  test("a criterion that is not proven at the gate is not called passed, and goes to a person at the end", () => {
    const unclear = { C1: { verdict: "inconclusive", standing: "not_proven" } };
    const played = gate(new PlayedRun(), unclear).until("verify");
    expect(played.state.criteria[0].verdict).toBe("pending");
    expect([played.finish("verify", played.checked("verify", unclear)).waitingOn, played.count("plan")]).toEqual([
      ["confirmation"],
      1,
    ]);
  });
});

describe("a weakened test", () => {
  const weakened = [{ finding: '"adds two and three" passes only as edited.', paths: ["test/add.test.js"] }];
  const explained = () => {
    const played = new PlayedRun().until("execute");
    const answer = {
      status: "done",
      summary: "Done.",
      changed_tests: [{ path: "test/add.test.js", why: "add now returns text." }],
    };
    return gate(
      played.finish("execute", played.executed("execute", { ending: { type: "answered", answer } })),
      {},
      { weakened },
    );
  };

  test("fails the attempt, with its name", () => {
    expect(gate(new PlayedRun(), {}, { weakened }).task("T1").failures[0].findings[0]).toContain("adds two and three");
  });

  test("is fine when the first plan named its file", () => {
    const plan = aPlan(aTask("T1", { changes_tests: ["test/add.test.js"] }));
    expect(gate(new PlayedRun({ plan }), {}, { weakened }).working).toEqual(["merge T1"]);
  });

  test("with the executor's reason opens one approval, under full autonomy too", () => {
    const played = explained();
    expect([played.waitingOn, played.run.headCommit]).toEqual([["approval"], "base"]);
    expect(played.state.checkpoints[0].context).toContain("add now returns text.");
    expect(played.answer().until().task("T1")).toMatchObject({ status: "done", attempts: 1 });
    expect(
      explained().answer({ decision: "reject", text: "Keep numbers." }).task("T1").failures[0].findings[0],
    ).toContain("Keep numbers.");
  });
});

test("a secret fails the attempt by file, line and rule, and people can allow it unless it is a real key", () => {
  const finding = { fingerprint: "print", path: "test/key.pem", line: 3, rule: "private key", allowable: true };
  const played = gate(new PlayedRun(), {}, { secrets: [finding], checks: [] });
  expect(played.history.attempts[0].failure).toMatchObject({
    findings: [expect.stringContaining("test/key.pem, line 3 (private key)")],
    secrets: [finding],
  });
  expect(() => played.command("secret.allow", { finding: { ...finding, allowable: false } })).toThrow(
    "can never be committed",
  );
  expect(played.command("secret.allow", { finding }).run.agenda.allowedSecrets).toEqual(["print"]);
});

test("the same failure inside a check's own file on every attempt asks about the check, and its change is shown and recorded", () => {
  const played = new PlayedRun();
  for (let times = 0; times < 3; times += 1) gate(played, { C1: { ownFault: "ReferenceError: asert is not defined" } });
  expect(played.state.checkpoints).toMatchObject([
    { type: "approval", question: expect.stringContaining("The check of C1") },
  ]);

  const criteria_changes = { criteria: [aCriterion("C1", { command: "mended" })] };
  played.answer().finish("plan", played.planned({ ...played.plan, criteria_changes }));
  expect(played.state.checkpoints[0].subject.criteriaChanges).toEqual(criteria_changes);
  expect(played.answer().until().run).toMatchObject({
    status: "verified",
    amendments: [{ criteria: ["C1"], approvedBy: "Tester" }],
  });
});

describe("a model's opinion", () => {
  const criteria = [aCriterion("C1"), aCriterion("C2", { command: undefined })];
  const assessed = (verdict) =>
    new PlayedRun({ criteria, plan: aPlan(aTask("T1", { criteria: ["C1", "C2"] })) })
      .until("assess")
      .finish("assess", { results: [{ id: "C2", verdict, finding: "See line 4." }] });

  test("the verifier's pass proves nothing, and its fail sends the work back", () => {
    expect([assessed("pass").waitingOn, assessed("pass").state.criteria[1].verdict]).toEqual([
      ["confirmation"],
      "pending",
    ]);
    expect(assessed("fail").phase("plan").spec.findings[0]).toContain("See line 4.");
  });

  test("the tester's findings add work, and its praise does not excuse an app that does not answer", () => {
    const found = new PlayedRun()
      .until("tryout")
      .finish("tryout", { checks: [], tester: { findings: ["Save does nothing."], summary: "Tried." } });
    expect(found.phase("plan").spec.directions).toEqual(["Add to M1: Save does nothing."]);
    const praised = new PlayedRun()
      .until("tryout")
      .finish("tryout", { checks: [aCheck("app", "head", "fail")], tester: { findings: [], summary: "Lovely." } });
    expect(praised.working).toEqual(["plan"]);
  });
});
