import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ENDED_STATUSES } from "@/lib/contracts/words";
import { diceFrom, meddle, work } from "@/test/core/arbitrary-world";
import { isStill } from "@/test/core/crew";
import { arbitraryPipeline } from "@/test/core/pipeline";
import { PlayedRun } from "@/test/core/played-run";
import { refusalOf } from "./lead/legality";
import { dueMoves } from "./lead/moves";

const RUNS = 2000;
const STEPS_TO_REST = 3000;

const ended = (played) => ENDED_STATUSES.includes(played.run.status);
const passedOn = ({ history }, id, commit) =>
  history.evidence.some((check) => check.criterionId === id && check.commit === commit && check.verdict === "pass");

function verifiedMeansProven(played) {
  if (played.run.status !== "verified") return;
  const { headCommit } = played.run;
  assert.ok(played.state.criteria.length > 0);
  for (const { id, decidedBy } of played.state.criteria) {
    const verified = (check) => check.during === "verify" && check.commit === headCommit && !check.criterionId;
    const checked =
      decidedBy === "project_checks" ? played.history.evidence.some(verified) : passedOn(played, id, headCommit);
    const confirmed = ({ subject, resolution }) =>
      subject.kind === "confirmation" &&
      subject.commit === headCommit &&
      subject.criteria.includes(id) &&
      resolution.by &&
      resolution.summary === "Approved";
    assert.ok(checked || played.history.checkpoints.some(confirmed), `${id} is not proven on ${headCommit}`);
  }
  assert.ok(played.state.tasks.every(({ status }) => status === "done" || status === "skipped"));
}

function mergedMeansCheckedAndReviewed(played, before) {
  const commit = played.run.headCommit;
  if (commit === before.run.headCommit) return;
  const attempt = played.history.attempts.findLast(({ status }) => status === "merged");
  const last = (kind) =>
    played.history.phases.findLast((phase) => phase.kind === kind && phase.attemptId === attempt.id);

  assert.deepEqual(
    [last("review").state, last("review").spec.candidate],
    ["passed", attempt.candidate.commit],
    "the merged change was not the reviewed one",
  );
  assert.deepEqual(
    [last("checks").spec.head, last("checks").spec.candidate],
    [before.run.headCommit, attempt.candidate.commit],
  );
  assert.ok(
    played.history.evidence.every(
      (check) => check.commit !== commit || ["passes", "inherited"].includes(check.standing),
    ),
    "a failing tree was merged",
  );
  for (const { id } of before.criteria.filter((criterion) => last("checks").spec.criteria.includes(criterion.id)))
    assert.ok(passedOn(played, id, commit));
  for (const { id, ratcheted } of before.criteria)
    assert.ok(!ratcheted || passedOn(played, id, commit), `${id} had passed, and was not run again`);
}

function worksOrSaysWhyNot(played) {
  const { run, live, state, timer } = played;
  if (ended(played)) return assert.deepEqual([state.messages, state.attempts], [[], []]);
  if (state.messages.length > 0)
    assert.ok(
      live.some(({ kind }) => kind === "lead"),
      "a message waits, and no lead is at work",
    );
  if (run.status === "running") return assert.ok(live.length > 0, "it is running, and nothing is at work");
  assert.ok(run.reason);
  assert.ok(
    run.status === "waiting" ? state.checkpoints.length > 0 : run.pause || timer >= run.providerWait.until,
    "nothing will ever wake it",
  );
}

function frozenAgentsWaitForSomething(played) {
  for (const { attemptId } of played.live.filter((phase) => isStill(played, phase)))
    assert.ok(
      played.live.some((phase) => phase.attemptId === attemptId && !isStill(played, phase)),
      "an agent is frozen, and nothing at work will thaw it",
    );
}

function crewsAtTheGateAreDone({ state }) {
  for (const { crew, peerReviews } of state.attempts.filter(({ crew, step }) => crew && step === "review")) {
    assert.ok(crew.members.every(({ status, signalledComplete }) => status === "complete" && signalledComplete));
    const { decision, commits } =
      peerReviews.cycles.findLast((cycle) => !cycle.commits.executor && cycle.decision) ?? {};
    const work = Object.fromEntries(crew.members.map(({ part, snapshot }) => [part, snapshot.commit]));
    assert.deepEqual([decision, commits], ["continue", work], "its peers did not approve this work");
  }
}

function suggestionsAreLegal({ state }) {
  for (const move of dueMoves(state)) assert.equal(refusalOf(state, move.suggestion, move), null);
}

function play(played, step) {
  const before = played.state;
  step();
  verifiedMeansProven(played);
  mergedMeansCheckedAndReviewed(played, before);
  worksOrSaysWhyNot(played);
  frozenAgentsWaitForSomething(played);
  crewsAtTheGateAreDone(played);
  if (!ended(played)) suggestionsAreLegal(played);
}

/** With nobody there, whatever the workers and models do. */
function comeToRest(dice, played, trouble) {
  for (let steps = 0; played.live.length > 0 || played.timer; steps += 1) {
    assert.ok(steps < STEPS_TO_REST, `it never rests: ${played.working}`);
    play(played, () => (played.live.length > 0 ? work(dice, played, trouble) : played.fireTimer()));
  }
}

const worlds = fc.record({
  seed: fc.noBias(fc.noShrink(fc.nat())),
  autonomy: fc.constantFrom("supervised", "standard", "full"),
  workflow: fc.constantFrom("solo", "solo", "crew", "pipeline"),
  askLead: fc.constantFrom("when_needed", "when_needed", "always"),
  trouble: fc.constantFrom(0.05, 0.2, 0.4, 0.8),
  stepsWithPeople: fc.integer({ min: 0, max: 100 }),
});

test(
  "whatever workers, models and people do, the promises hold and the run comes to rest",
  { timeout: 900_000 },
  () => {
    const endings = { verified: 0, unverified: 0, cancelled: 0 };

    const property = fc.property(worlds, ({ seed, autonomy, workflow, askLead, trouble, stepsWithPeople }) => {
      const dice = diceFrom(seed);
      const played = new PlayedRun({
        autonomy,
        workflow,
        pipeline: arbitraryPipeline(dice),
        settings: { askLead, vendors: ["anthropic", "openai"] },
      });
      for (let step = 0; step < stepsWithPeople && played.run.status !== "cancelled"; step += 1) {
        const idle = played.live.length === 0;
        if (played.timer && dice.chance(0.5)) play(played, () => played.fireTimer());
        else play(played, () => (idle || dice.chance(0.1) ? meddle(dice, played) : work(dice, played, trouble)));
      }
      comeToRest(dice, played, trouble);

      // No dead ends: once all goes well and people agree to everything, it finishes.
      for (let round = 0; !ended(played); round += 1) {
        assert.ok(round < 50, `it never finishes: ${played.run.reason}`);
        play(played, () => (played.state.checkpoints.length > 0 ? played.answer() : played.command("run.resume")));
        comeToRest(dice, played, 0);
      }
      endings[played.run.status] += 1;
    });

    fc.assert(property, { seed: 20301, numRuns: RUNS, endOnFailure: true });
    expect(endings.verified).toBeGreaterThan(RUNS / 2);
    expect(Math.min(endings.unverified, endings.cancelled)).toBeGreaterThan(0);
  },
);
