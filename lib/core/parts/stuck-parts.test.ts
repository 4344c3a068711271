import { expect, test } from "vitest";
import { PlayedFamily } from "@/test/core/played-family";

/** Part 2 needs part 1, and part 3 needs nothing. Part 1 is stuck. */
function withFirstStuck() {
  const family = PlayedFamily.decomposed([[], [1], []]);
  family.getStuck(1);
  return family;
}

/** Part 3 has been delivered meanwhile, and part 1 has now finished. */
function aboutToJoin() {
  const family = withFirstStuck().untilRest();
  family.part(1).answer().until();
  return family;
}

test("a stuck part holds back what depends on it, an independent part goes on, and the parent says so", () => {
  const family = withFirstStuck();
  expect(family.statuses).toEqual(["stuck", "pending", "active"]);
  expect(family.part(3).run.baseCommit).toBe("base");

  expect(family.untilRest().statuses).toEqual(["stuck", "pending", "verified"]);
  expect(family.parent.run).toMatchObject({
    status: "waiting",
    reason: "Part 1, “Piece 1”, is stuck, and holds back part 2. The proposer gave no usable answer.",
  });
});

test("a part that is no longer stuck waits until the running one has ended", () => {
  const family = withFirstStuck();

  const first = family.part(1).answer();

  expect([first.working, first.run.reason]).toEqual([[], expect.stringContaining("one at a time")]);
  family.part(3).until();
  expect(first.working).toEqual(["propose"]);
});

test("a part that others went past is joined to them, with every criterion checked on the merge", () => {
  const family = aboutToJoin();
  const { parent } = family;
  expect(parent.phase("join").spec).toMatchObject({
    head: family.part(3).run.headCommit,
    criteria: ["P1/C1", "P3/C1"],
  });

  const joined = family.fits();
  parent.finish("join", joined);

  expect(family.part(2).run).toMatchObject({ baseCommit: joined.commit, parent: { inherited: ["P1/C1", "P3/C1"] } });
  expect(family.untilRest().parent.run.status).toBe("verified");
});

test.each([
  ["conflicts", () => ({ commit: "head", conflicts: ["src/a.js"], checks: [] }), "Conflicts in src/a.js"],
  ["fails a check", (family) => family.fits({ "P3/C1": "fail" }), "Failed P3/C1"],
])("a part that %s when it is joined is not delivered, and can run again from the new head", (_, result, why) => {
  const family = aboutToJoin();
  const { parent } = family;
  const { headCommit } = parent.run;

  parent.finish("join", result(family));

  expect(parent.run.headCommit).toBe(headCommit);
  expect(parent.state.checkpoints).toMatchObject([{ type: "stuck", context: expect.stringContaining(why) }]);
  parent.answer();
  expect(family.part(1).run).toMatchObject({ id: "run-part-1-run-2", baseCommit: headCommit });
  expect(family.untilRest().parent.run.status).toBe("verified");
});

test("people can go on without a cancelled part, and the parent then ends unverified", () => {
  const family = PlayedFamily.decomposed([[], [1], []]);
  family.part(1).until("propose").command("run.cancel");
  expect(family.untilRest().statuses).toEqual(["stopped", "pending", "verified"]);

  family.parent.answer({ decision: "answer", option: "Go on without it" });

  expect(family.untilRest().statuses).toEqual(["left_out", "verified", "verified"]);
  expect(family.parent.run.status).toBe("unverified");
  expect(family.parent.state.criteria[0]).toMatchObject({ id: "P1/C1", verdict: "pending", ratcheted: false });
});
