import { describe, expect, test } from "vitest";
import { leadSays } from "@/test/core/answers";
import { aPipeline, aRole } from "@/test/core/pipeline";
import { pair, reader, started } from "@/test/core/played-pipeline";
import { PlayedRun } from "@/test/core/played-run";
import { DEFAULT_PIPELINE } from "./definition/presets";
import { cardsBefore, cardsHeldBefore } from "./inputs";
import { summarise } from "./summary";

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

  test("a role that reads what others wrote is another vendor's, though no condition hangs on it", () => {
    const roles = [aRole("fix"), reader("review", { depends_on: ["fix"] })];
    const played = started(aPipeline(roles), { settings: { vendors: ["anthropic", "openai"] } });

    expect(played.role("fix").agent.vendor).toBe("anthropic");
    expect(played.end("fix").merge().role("review").agent.vendor).toBe("openai");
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

  test("when people decline everything, no executor builds it for guidance that the roles had read", () => {
    const played = started(aPipeline([aRole("build")], { askBeforeApply: true })).guide();

    played.interrupt("role", { type: "stopped" }).end("build").merge().answer({ decision: "reject" }).merge();

    expect([played.atWork(), played.attempt().failure?.summary]).toEqual([["lead"], "Changed nothing"]);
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
