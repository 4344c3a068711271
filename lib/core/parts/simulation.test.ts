import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diceFrom, meddle, work } from "@/test/core/arbitrary-world";
import { PlayedFamily } from "@/test/core/played-family";
import { answersChat, hasEnded } from "../lookup";
import { idInPart } from "./part-ids";

const FAMILIES = 150;
const STEPS = 400;

const members = (family) => [family.parent, ...family.children.values()];

function oneAtATime(family) {
  const atWork = [...family.children.values()].filter(({ live }) => live.some((phase) => !answersChat(phase)));
  assert.ok(atWork.length <= 1, "two parts are at work");
}

function verifiedMeansProven(family) {
  const { run, state } = family.parent;
  if (run.status !== "verified" || !run.manifest) return;
  const all = family.parts.flatMap(({ number }) =>
    family.part(number).state.criteria.map(({ id }) => idInPart(number, id)),
  );
  assert.deepEqual(
    state.criteria.map(({ id }) => id),
    all,
  );

  const proven = members(family).flatMap(({ run: { parent }, history }) => {
    const named = (id) => (parent && !id.includes("/") ? idInPart(parent.part, id) : id);
    const passes = history.evidence.filter(({ commit, verdict }) => commit === run.headCommit && verdict === "pass");
    const confirmations = history.checkpoints.filter(
      ({ subject, resolution }) =>
        subject.kind === "confirmation" && subject.commit === run.headCommit && resolution.summary === "Approved",
    );
    return [
      ...passes.flatMap(({ criterionId }) => criterionId ?? []),
      ...confirmations.flatMap(({ subject }) => subject.criteria),
    ].map(named);
  });
  for (const id of all) assert.ok(proven.includes(id), `${id} is not proven on ${run.headCommit}`);
}

/** Once every letter has arrived. */
function agreesAndSaysWhatItWaitsFor(family) {
  const { parent } = family;
  const open = [...family.children.values()].filter(({ state }) => !hasEnded(state));
  if (hasEnded(parent.state)) return assert.deepEqual(open, []);
  for (const { run } of open) assert.deepEqual([run.pause, run.budgetUsd], [parent.run.pause, parent.run.budgetUsd]);

  const { status, reason, pause } = parent.run;
  const some = (holds) => members(family).some(holds);
  if (status === "running")
    return assert.ok(
      some(({ live }) => live.length > 0),
      `nothing is at work: ${reason}`,
    );
  assert.ok(reason);
  const canWake =
    status === "waiting" ? some(({ state }) => state.checkpoints.length > 0) : pause || some(({ timer }) => timer);
  assert.ok(canWake, `nothing will ever wake it: ${reason}`);
}

function act(dice, family, trouble) {
  const { parent, letters } = family;
  const busy = dice.pick(members(family).filter(({ live }) => live.length > 0));
  const asking = dice.pick(members(family).filter(({ state }) => state.checkpoints.length > 0));
  const timed = members(family).find(({ timer }) => timer);

  if (letters.length > 0 && dice.chance(0.6)) return family.deliver(dice.pick(letters).to);
  if (dice.chance(busy ? 0.05 : 0.9)) return meddle(dice, asking ?? dice.pick(members(family)));
  if (!busy) return timed ? timed.fireTimer() : undefined;
  if (busy !== parent || !parent.working.includes("join")) return work(dice, busy, trouble);
  parent.finish(
    "join",
    family.fits(
      dice.chance(trouble)
        ? { [dice.pick(["test", ...parent.phase("join").spec.criteria])]: dice.pick(["fail", "inconclusive"]) }
        : {},
    ),
  );
}

test(
  "however late letters arrive, parts run one at a time and a verified parent is proven",
  { timeout: 300_000 },
  () => {
    const seen = { verified: 0, joins: 0 };
    const worlds = fc.record({ seed: fc.noBias(fc.noShrink(fc.nat())), trouble: fc.constantFrom(0.05, 0.15, 0.3) });

    const property = fc.property(worlds, ({ seed, trouble }) => {
      const dice = diceFrom(seed);
      const family = PlayedFamily.decomposed([[], dice.some([1], 0.3), dice.some([1, 2], 0.3)]);
      family.slowPost = true;
      for (let step = 0; step < STEPS && !hasEnded(family.parent.state); step += 1) {
        act(dice, family, trouble);
        oneAtATime(family);
        verifiedMeansProven(family);
        if (family.letters.length === 0) agreesAndSaysWhatItWaitsFor(family);
      }
      family.deliverAll();
      agreesAndSaysWhatItWaitsFor(family);
      seen.verified += Number(family.parent.run.status === "verified");
      seen.joins += family.parent.count("join");
    });

    fc.assert(property, { seed: 8, numRuns: FAMILIES });
    expect(Math.min(seen.verified, seen.joins)).toBeGreaterThan(FAMILIES / 30);
  },
);
