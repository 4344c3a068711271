import { describe, expect, test } from "vitest";
import { aPlan, aReplan, aTask, leadSays, providerSays } from "@/test/core/answers";
import { aPipeline, aRole, mergeResult, roleResult } from "@/test/core/pipeline";
import { PlayedRun } from "@/test/core/played-run";
import { allowingForRefusals } from "../../network/trouble";
import { DEFAULT_PIPELINE } from "./definition/presets";
import { cardsBefore, cardsHeldBefore } from "./inputs";
import { summarise } from "./summary";

const TASK = aTask("T1", { expected_files: ["src/a/", "src/b/"] });
const reader = (id, fields) => aRole(id, { changes_files: false, ...fields });
const pair = (fields) => aRole("build", { instances: 2, ...fields });

/** At its first roles. Live phases go by their labels, and an apply by "apply" and its label. */
function started(pipeline, options = {}) {
  const played = new PlayedRun({ workflow: "pipeline", pipeline, plan: aPlan(TASK), ...options }).until("role");
  const nameOf = ({ kind, spec }) => (kind === "role" ? spec.label : kind === "apply" ? `apply ${spec.label}` : kind);
  const role = (name) => played.live.find((phase) => nameOf(phase) === name);
  const attempt = () => played.state.attempts[0] ?? played.history.attempts.at(-1);
  return Object.assign(played, {
    role,
    attempt,
    atWork: () => played.live.map(nameOf),
    end: (name, fields) => played.finish(role(name), roleResult(played, role(name), fields)),
    merge: (conflicts) => played.finish("apply", mergeResult(played, played.phase("apply"), conflicts)),
    card: (name) => attempt().board.cards.find((card) => card.name === name),
    warnings: () => attempt().board.log.flatMap(({ warning, text }) => (warning ? text : [])),
    guide: () =>
      played.say("Use blue.").finish("lead", leadSays("execute_task", { task_id: "T1", retry_context: "Blue." })),
  });
}

describe("the graph", () => {
  test("the feature preset goes from its architect to the gate, and skips the revision after a mild review", () => {
    const played = started(DEFAULT_PIPELINE);
    const seen = [];
    while (played.attempt().step === "execute") {
      seen.push(played.atWork().join(" + "));
      for (const phase of played.live) played.finish(phase);
    }

    expect(seen).toEqual([
      "architect",
      "implementer 1 + implementer 2",
      "apply implementer",
      "tester",
      "apply tester",
      "reviewer",
      "integrator",
      "apply integrator",
      "apply the candidate",
    ]);
    expect(played.run.headCommit).toBe("base");
    expect(played.atWork()).toEqual(["review"]);
    const { definition } = DEFAULT_PIPELINE;
    expect(cardsBefore(definition, played.attempt().board, definition.roles.at(-1))).toEqual([played.card("reviewer")]);
    expect(summarise(definition, played.attempt())).toContain("**revision** was skipped");
    expect(played.until().run.status).toBe("verified");
  });

  test("a critical review lets the conditional role run", () => {
    const roles = [reader("review"), aRole("revise", { depends_on: ["review"], only_if_critical: "review" })];

    expect(
      started(aPipeline(roles))
        .end("review", { answer: { critical: "- It is wrong." } })
        .atWork(),
    ).toEqual(["revise"]);
  });

  test("a critical issue that no later role could mend is handed to the gate's reviewer", () => {
    const played = started(aPipeline([aRole("fix"), reader("review", { depends_on: ["fix"] })]));

    played
      .end("fix")
      .merge()
      .end("review", { answer: { critical: "- It hides the symptom." } })
      .merge();

    expect(played.attempt().summary).toContain("It hides the symptom.");
  });

  test("ready roles run together, each with its vendor and tier, and a join waits for all of them", () => {
    const roles = [
      aRole("join", { depends_on: ["left", "right"] }),
      reader("left", { vendor: "openai", tier: "strong" }),
      reader("right", { vendor: "google" }),
    ];
    const played = started(aPipeline(roles), { settings: { vendors: ["anthropic", "openai"] } });

    expect(played.live.map(({ agent }) => [agent.vendor, agent.tier])).toEqual([
      ["openai", "strong"],
      ["anthropic", played.attempt().tier],
    ]);
    expect(played.end("left").atWork()).toEqual(["right"]);
    expect(played.end("right").atWork()).toEqual(["join"]);
  });

  test("the lead can choose the pipeline for one task of a solo run", () => {
    const played = new PlayedRun({ settings: { askLead: "always" } }).until("lead");

    played.finish("lead", leadSays("execute_task", { task_id: "T1", workflow: "pipeline" }));

    expect(played.phase("role").spec.label).toBe("architect");
  });
});

describe("applying", () => {
  const chain = [aRole("first"), aRole("second", { depends_on: ["first"] })];

  test("in mode role, the next role starts from what the one before changed", () => {
    const played = started(aPipeline(chain)).end("first").merge();

    expect(played.card("second").tries[0].from).toMatch(/^applied-/);
  });

  test("in mode end, later roles start from the base and get diffs as text, which are applied last in order", () => {
    const pipeline = aPipeline(chain, { apply: "end" });
    const played = started(pipeline).end("first");

    expect(played.card("second").tries[0].from).toBe("base");
    const { definition } = pipeline;
    expect(cardsHeldBefore(definition, played.attempt().board, definition.roles[1])).toEqual([played.card("first")]);
    expect(played.end("second").phase("apply").spec.diffs).toMatchObject([{ name: "first" }, { name: "second" }]);
  });

  test("a diff that conflicts is made again on the new snapshot, and with no retry left the failure names the file", () => {
    const conflict = { "build 2": ["src/shared.js"] };
    const played = started(aPipeline([pair()]))
      .end("build 1")
      .end("build 2")
      .merge(conflict);
    const { commit } = played.attempt().board;

    expect(played.atWork()).toEqual(["build 2"]);
    expect(played.card("build 2").tries.map(({ from }) => from)).toEqual(["base", commit]);

    played.end("build 2").merge(conflict);
    expect(played.attempt().failure.summary).toContain("src/shared.js");
    expect(played.task("T1").work).toEqual({ base: "base", commit });
    expect(played.until("role").card("build 1").tries[0].from).toBe(commit);
  });

  test("people who are asked see the merge, and nothing moves until they approve", () => {
    const played = started(aPipeline(chain, { askBeforeApply: true }))
      .end("first")
      .merge();
    const [{ question, commits }] = played.state.checkpoints;

    expect([question, played.attempt().board.commit, played.atWork()]).toEqual([
      "Apply the changes of first to T1?",
      "base",
      [],
    ]);
    expect(played.answer().card("second").tries[0].from).toBe(commits.to);
  });

  test("declining with a note has the work redone from its files at no retry, and without one leaves it out", () => {
    const played = started(aPipeline([aRole("first", { retries: 0 }), chain[1]], { askBeforeApply: true }));
    const { to } = played.end("first").merge().card("first").tries[0].left.diff;

    played.answer({ decision: "reject", text: "Use blue." });
    expect(played.role("first").snapshot.commit).toBe(to);
    expect(played.card("first").tries[0].setback.why).toContain("Use blue.");

    played.end("first").merge().answer({ decision: "reject" });
    expect([played.card("first").status, played.card("second").tries[0].from]).toEqual(["declined", "base"]);
  });
});

describe("comparing diffs", () => {
  const overlapping = (fields) =>
    started(aPipeline([pair(fields)]))
      .end("build 1", { paths: ["src/b/x.js"] })
      .end("build 2", { paths: ["src/b/x.js"] });

  test("an overlap is let through in silence, or with a warning", () => {
    const [allowed, warned] = [overlapping({ overlaps: "allow" }), overlapping({ overlaps: "warn" })];

    expect([allowed.atWork(), allowed.warnings()]).toEqual([["apply build"], []]);
    expect(warned.atWork()).toEqual(["apply build"]);
    expect(warned.warnings()).toEqual(["build 1 and build 2 both changed src/b/x.js."]);
  });

  test("a forbidden overlap sends back the instance whose shard does not hold the file, before anything is applied", () => {
    expect(overlapping({ overlaps: "forbid" }).atWork()).toEqual(["build 2"]);
    expect(overlapping({ overlaps: "forbid", shard: "files" }).atWork()).toEqual(["build 1"]);
  });

  test("a change outside the allowed paths is refused when they are enforced, and otherwise noted", () => {
    const straying = (enforce_paths) =>
      started(aPipeline([pair({ shard: "files", enforce_paths })])).end("build 1", {
        paths: ["src/a/x.js", "src/ab.js"],
      });

    expect(straying(true).card("build 1")).toMatchObject({ status: "claimed", retries: 1 });
    expect(straying(false).card("build 1").status).toBe("held");
    expect(straying(false).warnings()).toEqual(["build 1 changed src/ab.js outside its allowed paths."]);
  });
});

describe("trouble midway", () => {
  test("a role that runs out of time goes on from its files, and its last failure stops the others", () => {
    const played = started(aPipeline([pair()])).end("build 1", { failure: "Out of time." });
    expect(played.role("build 1").snapshot.commit).toMatch(/^work-/);

    played.end("build 1", { failure: "Out of time." });
    expect(played.atWork()).toEqual(["lead"]);
    expect(played.task("T1").failures[0].findings).toEqual(["build 1: Out of time."]);
  });

  test("a blocked role hands the attempt back unspent", () => {
    const played = started(aPipeline([pair()])).end("build 1", {
      answer: { status: "blocked", blocker: "environment" },
    });

    expect([played.waitingOn, played.atWork(), played.task("T1").attempts]).toEqual([["environment"], [], 0]);
    expect(played.answer().atWork()).toEqual(["build 1", "build 2"]);
  });

  test("a role that is blocked by a refused host waits for an admin, and the other roles keep their work", () => {
    const played = started(aPipeline([pair()])).end("build 1");
    const phase = played.role("build 2");
    const result = roleResult(played, phase, { answer: { status: "blocked", blocker: "environment" } });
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
