import { describe, expect, test } from "vitest";
import { aReplan, providerSays } from "@/test/core/answers";
import { aPipeline, aRole, roleResult } from "@/test/core/pipeline";
import { pair, reader, started } from "@/test/core/played-pipeline";
import { allowingForRefusals } from "../../network/trouble";
import { takeBoard } from "./resume";

const BLOCKED = { answer: { status: "blocked", blocker: "environment" } };

describe("trouble midway", () => {
  test("a role that runs out of time goes on from its files, and its last failure stops the others", () => {
    const played = started(aPipeline([pair()])).end("build 1", { failure: "Out of time." });
    expect(played.role("build 1").snapshot.commit).toMatch(/^work-/);

    played.end("build 1", { failure: "Out of time." });
    expect(played.atWork()).toEqual(["lead"]);
    expect(played.task("T1").failures[0].findings).toEqual(["build 1: Out of time."]);
  });

  test("a blocked role hands the attempt back unspent", () => {
    const played = started(aPipeline([pair()])).end("build 1", BLOCKED);

    expect([played.waitingOn, played.atWork(), played.task("T1").attempts]).toEqual([["environment"], [], 0]);
    expect(played.answer().atWork()).toEqual(["build 1", "build 2"]);
  });

  test("after a block, the role goes on from its files, and the diffs that were held are applied with its own", () => {
    const roles = [aRole("first"), aRole("second", { depends_on: ["first"] })];
    const played = started(aPipeline(roles, { apply: "end" }))
      .end("first")
      .end("second", BLOCKED);
    const { to } = played.card("second").tries[0].left.diff;

    expect(played.answer().atWork()).toEqual(["second"]);
    expect(played.role("second").snapshot.commit).toBe(to);
    expect(played.end("second").phase("apply").spec.diffs).toMatchObject([{ name: "first" }, { name: "second" }]);
    expect([played.until().run.status, played.task("T1").attempts]).toEqual(["verified", 1]);
  });

  test("a board that was blocked serves once, and not for a task that has changed since", () => {
    const played = started(aPipeline([pair()]))
      .end("build 1")
      .end("build 2", BLOCKED);
    const cardsFor = (task) => takeBoard(task, played.attempt(), 0).cards.map(({ status }) => status);
    const [same, changed] = [structuredClone(played.task("T1")), structuredClone(played.task("T1"))];

    expect([cardsFor(same), cardsFor(same)]).toEqual([["held", "open"], []]);
    expect(cardsFor({ ...changed, description: "Something else." })).toEqual([]);
  });

  test("a role that is blocked by a refused host waits for an admin, and the other roles keep their work", () => {
    const played = started(aPipeline([pair()])).end("build 1");
    const phase = played.role("build 2");
    const result = roleResult(played, phase, BLOCKED);
    const refusals = { of: () => [{ host: "example.com", cause: "not_allowed" }] };

    const outcome = allowingForRefusals(played.state, { type: "finished", result }, refusals);
    played.apply({ type: "phase.outcome", phaseId: phase.id, outcome });

    expect(played.state.checkpoints[0].question).toContain("example.com");
    expect([played.answer().atWork(), played.card("build 1").status]).toEqual([["build 2"], "held"]);
  });

  test("a pause, a worker's death and a spent budget cost no retry and redo no finished role", () => {
    const played = started(aPipeline([pair({ retries: 0 })])).end("build 1");

    played.command("run.pause", { when: "now" }).interrupt("role", { type: "stopped" }).command("run.resume");
    played.interrupt("role", { type: "ours", detail: "A worker died." });
    played.interrupt("role", { type: "budget", scope: "run", spent: "usd", limit: 25 }).answer();

    expect([played.until().run.status, played.count("role"), played.task("T1").attempts]).toEqual(["verified", 2, 1]);
  });

  test("a role whose vendor is out goes on with another, and the log says so", () => {
    const played = started(aPipeline([aRole("build", { retries: 0 })]), {
      settings: { vendors: ["anthropic", "openai"] },
    });

    played.interrupt("role", providerSays("no_credit"));

    expect([played.role("build").agent.vendor, played.warnings()]).toEqual([
      "openai",
      [expect.stringContaining("Codex goes on as build.")],
    ]);
  });

  test("guidance interrupts the roles at work, and one that it missed goes again", () => {
    const played = started(aPipeline([pair({ retries: 0 })])).guide();
    expect(played.live.map(({ state }) => state)).toEqual(["stopping", "stopping"]);

    played.end("build 1", { guidanceRead: 0 }).interrupt(played.role("build 2"), { type: "stopped" });
    expect(played.atWork().sort()).toEqual(["build 1", "build 2"]);
    expect([played.until().run.status, played.count("execute")]).toEqual(["verified", 0]);
  });

  test("guidance that comes after the files were written goes to one executor before the gate", () => {
    const played = started(aPipeline([aRole("build"), reader("review", { depends_on: ["build"] })]));

    played.end("build").merge().guide().until("execute");

    expect(played.phase("execute").spec).toMatchObject({ why: "guidance", from: played.attempt().candidate.commit });
  });

  test("a replan withdraws the question about an apply", () => {
    const played = started(aPipeline([aRole("build")], { askBeforeApply: true }))
      .end("build")
      .merge();

    played.say("Do it another way.").finish("lead", aReplan());

    expect([played.waitingOn, played.atWork()]).toEqual([[], ["plan"]]);
  });
});
