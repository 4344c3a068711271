import { expect, test } from "vitest";
import { aSplit, PlayedFamily } from "@/test/core/played-family";
import { planErrors } from "../planning/validate-plan";

const retiring = (child, id) => ({
  ...child.plan,
  criteria_changes: { criteria: [], retires: [{ id, why: "Totals are now rounded." }] },
});

/** The part's verification fails `id`, and its planner proposes to retire that. */
function proposing(child, id) {
  child.until("verify").finish("verify", child.checked("verify", { [id]: "fail" }));
  return child.finish("plan", child.planned(retiring(child, id)));
}

function secondContradictsFirst(options) {
  const family = new PlayedFamily({ split: aSplit(["Sales", "Rounding", "Reports"]), ...options });
  if (options?.autonomy) family.parent.command("parts.approve", { approved: true });
  family.part(1).until();
  proposing(family.part(2), "P1/C1");
  return family;
}

const idsOn = ({ state }) => state.criteria.map(({ id }) => id);

test.each([undefined, { autonomy: "standard" }])(
  "an earlier part's criterion is retired only by people, even under full autonomy or an approval in advance (%#)",
  (options) => {
    const family = secondContradictsFirst(options).untilRest();
    expect(family.part(2).state.checkpoints).toMatchObject([{ context: expect.stringContaining("It retires P1/C1") }]);

    family.part(2).answer();

    const { parent } = family.untilRest();
    expect([parent.run.status, idsOn(parent)]).toEqual(["verified", ["P2/C1", "P3/C1"]]);
    expect(parent.run.amendments).toMatchObject([
      { criteria: ["P1/C1"], approvedBy: "Tester", reason: expect.stringMatching(/demanded .* part 2.*now rounded/) },
    ]);
  },
);

test("it goes on being checked if people refuse, and stays on the parent if the part is never delivered", () => {
  const refused = secondContradictsFirst().part(2).answer({ decision: "reject", text: "Keep both." });
  expect(refused.until("verify").phase("verify").spec.criteria).toEqual(["C1", "P1/C1"]);

  const family = secondContradictsFirst();
  family.part(2).answer().command("run.cancel");
  family.parent.answer();
  expect(family.part(2).run.parent.inherited).toEqual(["P1/C1"]);
});

test("a plan cannot retire a criterion of its own, or one that has not failed", () => {
  const child = secondContradictsFirst().part(2);

  for (const id of ["C1", "P3/C1"])
    expect(planErrors(child.state, retiring(child, id))).toEqual([expect.stringContaining("cannot be retired")]);
});

test("a part that others went past is joined without what it retired", () => {
  const family = PlayedFamily.decomposed([[], [1], []]);
  family.part(1).until();
  family.getStuck(2);
  family.untilRest();

  proposing(family.part(2).answer(), "P1/C1").answer().until();

  expect(family.parent.phase("join").spec.criteria).toEqual(["P2/C1", "P3/C1"]);
  expect(family.untilRest().parent.run.status).toBe("verified");
});
