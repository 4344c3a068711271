import { describe, expect, test } from "vitest";
import { aReplan } from "@/test/core/answers";
import { peerSays, signal, standStill } from "@/test/core/crew";
import { aCrew, allStandStill, attemptOf, member, reviewersSay, vendorsOf } from "@/test/core/played-crew";
import { aSplit, PlayedFamily } from "@/test/core/played-family";
import { PlayedRun } from "@/test/core/played-run";
import { vendorFails } from "@/test/core/vendor-fails";
import { waitsForTurn } from "../../lookup";
import { REVIEW_INTERVAL_MS } from "../crew/steer";
import { findingsFor } from "./lookup";
import { MAX_CYCLES } from "./triggers";

const PARTS = ["design", "implementation", "tests"];
const cycles = (played) => attemptOf(played).peerReviews.cycles;
const stepDone = (played, part = "implementation") => signal(played, member(played, part), "step_done");
const inReview = (options?) => allStandStill(stepDone(aCrew(options)));
const concern = (to, text) => peerSays("concerns", [to, text]);
const standing = (played) =>
  PARTS.map((part) => member(played, part)).map(({ state, frozen }) => (state === "live" && frozen ? "frozen" : state));

function handBack(played) {
  for (const phase of played.live.filter(({ state }) => state === "stopping"))
    played.interrupt(phase, { type: "stopped" });
  return played;
}

describe("what starts one", () => {
  test.each([
    ["step_done", 1],
    ["blocker", 1],
    ["request_review", 1],
    ["progress", 0],
    ["complete", 0],
  ])("the signal %s starts %i", (name, count) => {
    const played = aCrew();
    expect(cycles(signal(played, member(played, "tests"), name))).toHaveLength(count);
  });

  test("15 minutes without one, counted afresh after each and not while paused", () => {
    const played = aCrew();
    const timer = () => played.orders.findLast(({ name }) => name === "peer_review").at;
    const fire = () => Object.assign(played, { now: timer() }).apply({ type: "timer.due", name: "peer_review" });
    expect(timer()).toBe(played.now + REVIEW_INTERVAL_MS);
    expect(cycles(fire())[0].triggers).toMatchObject([{ cause: "time" }]);

    reviewersSay(allStandStill(played));
    expect(timer()).toBe(played.now + REVIEW_INTERVAL_MS);
    handBack(played.command("run.pause", { when: "now" }));
    expect(cycles(fire().command("run.resume"))).toHaveLength(1);
  });

  test("the clock starts no reviewer while the agents are still queued", () => {
    const played = aCrew();
    Object.assign(played, { now: played.now + REVIEW_INTERVAL_MS }).apply({ type: "timer.due", name: "peer_review" });
    for (const part of PARTS) played.interrupt(member(played, part), { type: "stopped" });
    expect([played.count("peer_review"), standing(played)]).toEqual([0, ["live", "live", "live"]]);
  });

  test("triggers that arrive together make one cycle", () => {
    const played = stepDone(stepDone(aCrew()), "tests").command("task.review_now", { taskId: "T1" });
    allStandStill(played).command("task.review_now", { taskId: "T1" });
    expect(cycles(reviewersSay(played)).map(({ triggers }) => triggers.length)).toEqual([3]);
  });

  test("agents cannot ask without end, and people still can", () => {
    const played = aCrew();
    for (let round = 0; round <= MAX_CYCLES; round += 1) reviewersSay(allStandStill(stepDone(played)));
    expect(cycles(played)).toHaveLength(MAX_CYCLES);
    expect(cycles(played.command("task.review_now", { taskId: "T1" }))).toHaveLength(MAX_CYCLES + 1);
  });
});

test("other vendors review, and not before every agent stands still", () => {
  const played = stepDone(aCrew());
  standStill(standStill(played, member(played, "design")), member(played, "implementation"));
  expect(played.count("peer_review")).toBe(0);
  expect(vendorsOf(standStill(played, member(played, "tests")), "peer_review")).toEqual(["openai", "google"]);
});

test("with one vendor, a fresh session of it reviews, and is marked as that", () => {
  const played = reviewersSay(inReview({ settings: { vendors: ["openai"] } }));
  expect(cycles(played)[0].reviews).toMatchObject([{ vendor: "openai", ownWork: true }]);
});

describe("when a reviewer's vendor is out", () => {
  const limited = (played, phase, snapshot?) =>
    vendorFails(played, phase, { cause: "rate_limit", retryAt: played.now + 1000, snapshot });

  test("the other reviewer is enough, and neither the author nor a second voice of the other stands in", () => {
    const played = limited(inReview(), "peer_review");
    expect(vendorsOf(played, "peer_review")).toEqual(["google"]);
    expect(cycles(reviewersSay(played, concern("implementation", "Off by one.")))[0].decision).toBe("warn");
  });

  test("the author's vendor stands in for the last one, and is marked as that", () => {
    const played = limited(limited(inReview(), "peer_review"), "peer_review");
    expect(cycles(reviewersSay(played))[0].reviews).toMatchObject([{ vendor: "anthropic", ownWork: true }]);
  });

  test("a vendor that has come back stands in before the author's", () => {
    const played = limited(inReview(), "peer_review");
    played.now += 1000;
    expect(vendorsOf(limited(played, "peer_review"), "peer_review")).toEqual(["openai"]);
  });

  test("a vendor that left the line-up reviews again once it is back", () => {
    const played = aCrew({ settings: { vendors: ["anthropic", "openai"] } });
    limited(played, member(played, "tests")).now += 1000;
    expect(vendorsOf(allStandStill(stepDone(played)), "peer_review")).toEqual(["openai"]);
  });
});

describe("the decision", () => {
  test("continue: all are thawed", () => {
    const played = reviewersSay(inReview());
    expect([cycles(played)[0].decision, standing(played)]).toEqual(["continue", ["live", "live", "live"]]);
  });

  test("warn: the agent concerned is never thawed, but resumed with the finding", () => {
    const played = reviewersSay(inReview(), concern("implementation", "Off by one."));
    expect([cycles(played)[0].decision, standing(played)]).toEqual(["warn", ["live", "stopping", "live"]]);
    expect(findingsFor(attemptOf(played), "implementation")).toEqual(["Codex (concerns): Off by one."]);
    expect(standing(handBack(played))).toEqual(["live", "live", "live"]);
  });

  test("pause: all stay frozen until the lead has clarified, and all hear it", () => {
    const played = reviewersSay(
      inReview(),
      concern("implementation", "Throw."),
      concern("implementation", "Return null."),
    );
    expect([cycles(played)[0].decision, standing(played)]).toEqual(["pause", ["frozen", "frozen", "frozen"]]);
    played.finish("clarify", { ...played.phase("clarify").spec.suggestion, retry_context: "Throw." });
    expect(PARTS.map((part) => findingsFor(attemptOf(played), part).at(-1))).toEqual(Array(3).fill("The lead: Throw."));
  });

  test("stop: one blocker outranks any approval, no worker is held, and people's words reach the agents", () => {
    const played = handBack(reviewersSay(inReview(), peerSays("blocker", ["implementation", "It drops the table."])));
    expect([played.waitingOn, played.live]).toEqual([["stuck"], []]);
    expect(played.state.checkpoints[0].context).toContain("It drops the table.");

    played.answer({ decision: "approve", text: "Keep the table." });
    expect(findingsFor(attemptOf(played), "tests")).toEqual([expect.stringMatching(/^People: .*Keep the table\.$/)]);
    expect([standing(played), played.task("T1").attempts]).toEqual([["live", "live", "live"], 1]);
  });

  test("no readable review is no approval, though the agents go on", () => {
    const played = reviewersSay(inReview(), peerSays(null), peerSays(null));
    expect([cycles(played)[0].decision, standing(played)]).toEqual(["unread", ["live", "live", "live"]]);
  });
});

describe("in the middle of a cycle", () => {
  test("a frozen agent's worker dies: it goes on from its frozen files, once the cycle is over", () => {
    const played = inReview();
    played.interrupt(member(played, "tests"), { type: "ours", detail: "A worker died." });
    expect(member(played, "tests")).toMatchObject({
      state: "held",
      snapshot: { commit: cycles(played)[0].commits.tests },
    });
    expect(standing(reviewersSay(played))).toEqual(["live", "live", "live"]);
  });

  test("the budget runs out: frozen agents give their workers back, and the review goes on first", () => {
    const played = inReview().finish("peer_review");
    handBack(played.interrupt("peer_review", { type: "budget", scope: "run", spent: "usd", limit: 25 }));
    expect([played.waitingOn, played.live]).toEqual([["budget"], []]);
    expect(played.answer().working).toEqual(["peer_review T1"]);
    expect(played.until().run.status).toBe("verified");
  });

  test("a replan after a stop keeps the files that were reviewed, and withdraws the question", () => {
    const played = handBack(reviewersSay(inReview(), peerSays("blocker")));
    const { design, implementation, tests } = cycles(played)[0].commits;
    played.say("Start over.").finish("lead", aReplan());

    expect([played.waitingOn, played.working]).toEqual([[], ["plan"]]);
    expect(played.task("T1").work).toEqual({ base: "base", commit: design, alongside: [implementation, tests] });
  });

  test("a part that its last review stops gives its turn to the next", () => {
    const family = new PlayedFamily({ split: aSplit(["One", "Two"]), workflow: "crew" });
    reviewersSay(family.part(1).until("peer_review"), peerSays("blocker"));
    expect(waitsForTurn(family.part(1).state)).toBe(true);
  });

  test("a pause stops everything, and a cancel ends it", () => {
    const played = handBack(inReview().command("run.pause", { when: "now" }));
    expect(played.live).toEqual([]);
    expect(played.command("run.resume").working).toEqual(["peer_review T1", "peer_review T1"]);
    expect(played.command("run.cancel").state.phases).toEqual([]);
  });
});

describe("in the solo workflow", () => {
  const asked = () =>
    new PlayedRun({ settings: { vendors: ["anthropic", "openai"] } })
      .until("execute")
      .command("task.review_now", { taskId: "T1" });

  test("Review now freezes the executor, and another vendor's finding reaches it", () => {
    const played = allStandStill(asked());
    expect(vendorsOf(played, "peer_review")).toEqual(["openai"]);
    expect(handBack(reviewersSay(played, concern("executor", "Off by one."))).phase("execute").spec.why).toBe(
      "findings",
    );
  });

  test("an executor that finishes just then still waits for the review, and hears it", () => {
    expect(asked().finish("execute").working).toEqual(["peer_review T1"]);
    const played = reviewersSay(allStandStill(asked()), concern("executor", "Off by one."));
    expect(played.finish("execute").working).toEqual(["execute T1"]);
  });

  test("files that are known only from a freeze have their author, who does not review them", () => {
    const played = allStandStill(asked()).interrupt("execute", { type: "ours", detail: "A worker died." });
    vendorFails(reviewersSay(played), "execute", { cause: "outage" });
    expect(played.until("review").task("T1").authors).toEqual(["anthropic", "openai"]);
  });

  test("no clock starts one, and at the gate there is nothing to review", () => {
    const played = new PlayedRun().until("review");
    expect(played.orders.filter(({ name }) => name === "peer_review")).toEqual([]);
    expect(() => played.command("task.review_now", { taskId: "T1" })).toThrow("No agent is building T1");
  });
});
