import { describe, expect, test } from "vitest";
import { aDecomposition, aSplit, PlayedFamily } from "@/test/core/played-family";
import { PlayedRun } from "@/test/core/played-run";
import { fromSplit } from "./from-split";
import { groupingErrors } from "./validate-parts";

const aPart = (sections, depends_on = []) => ({ title: "A group", sections, depends_on });
const grouping = (autonomy = "full") => new PlayedFamily({ autonomy, split: aSplit(["A", "B", "C"], true) });
const triaged = (complexity, options = {}) =>
  new PlayedRun(options).finish("baseline").finish("triage", { complexity, reasoning: "Large." });

describe("grouping", () => {
  test("the plain split is made of the same sections", () => {
    const sections = ["a", "bb", "ccc"].map((text) => ({ id: text, title: text, text }));
    const parts = ["abb", "ccc"].map((text) => ({ id: text, title: text, text }));

    expect(fromSplit({ context: "", parts, sectionsToGroup: sections }).manifest.parts).toMatchObject([
      { sections: [1, 2], dependsOn: [] },
      { sections: [3], dependsOn: [1] },
    ]);
  });

  test("a section that the agent calls context goes to every part, and is no run", () => {
    const family = grouping();

    family.parent.finish("group", { answer: { context: [1], parts: [aPart([3]), aPart([2], [1])] } });

    expect(family.untilRest().births).toMatchObject([
      { sections: [3], context: [1] },
      { sections: [2], context: [1] },
    ]);
  });

  test.each([
    [{ answer: { context: [], parts: [aPart([1, 2])] } }, "Left out: section 3."],
    [{ answer: { context: [2], parts: [aPart([1, 2, 3])] } }, "Given more than once: section 2."],
    [{ answer: { context: [], parts: [aPart([1, 2, 3, 4])] } }, "Not in the brief: section 4."],
    [{ answer: { context: [], parts: [aPart([1], [2]), aPart([2, 3])] } }, "Part 1 depends on part 2"],
    [{ unusable: "The JSON object is cut off." }, "cut off"],
  ])("an unusable grouping falls back to the plain split, and says why (%#)", (result, why) => {
    const family = grouping();

    family.parent.finish("group", result);

    expect(family.parts.map(({ title }) => title)).toEqual(["A", "B", "C"]);
    expect(family.parent.run.manifest.notice).toContain(why);
    expect(family.parent.leadSaid).toEqual([expect.stringContaining("so the brief is split at its headings")]);
  });

  test("people see a grouping before it runs, and an edit is checked and put to them again", () => {
    const family = grouping("standard");
    const { parent } = family;
    parent.finish("group", { answer: { context: [], parts: [aPart([1, 2, 3])] } });
    parent.command("parts.approve", { approved: true });
    const edit = (...parts) =>
      parent.command("parts.edit", {
        checkpointId: parent.state.checkpoints[0].id,
        change: { grouping: { context: [], parts } },
      });

    expect(() => edit(aPart([1]))).toThrow("Left out: sections 2 and 3.");
    edit(aPart([1, 3]), aPart([2]));

    expect([parent.waitingOn, family.births, parent.run.manifest.approvers]).toEqual([["plan"], [], []]);
    parent.answer();
    expect(family.births).toMatchObject([{ sections: [1, 3] }]);
  });
});

describe("decomposing", () => {
  test.each(["complex", "very_complex"])("a %s brief is decomposed, unless it is never to be split", (complexity) => {
    expect(triaged(complexity).working).toEqual(["decompose"]);
    expect(triaged(complexity, { fields: { splitMode: "never" } }).working).toEqual(["gather"]);
  });

  test.each([
    ["one part", aDecomposition([])],
    ["no usable answer", { unusable: "No JSON." }],
    ["a part that depends on itself", aDecomposition([], [2])],
  ])("with %s, the brief runs whole", (_, result) => {
    const played = triaged("complex").finish("decompose", result);

    expect(played.until().run).toMatchObject({ status: "verified", manifest: null });
  });

  test("a request for changes goes back to the agent, and the parts stay if it then fails", () => {
    const { parent } = PlayedFamily.decomposed([[], [1]], { autonomy: "supervised" });

    parent.answer({ decision: "reject", text: "Reports first." });

    expect(parent.phase("decompose").spec.feedback).toBe("Reports first.");
    parent.finish("decompose", { unusable: "No JSON." });
    expect([parent.run.manifest.parts.length, parent.waitingOn]).toEqual([2, ["plan"]]);
  });

  test("overruling the triage undoes a decomposition until a part has begun", () => {
    const waiting = PlayedFamily.decomposed([[], [1]], { autonomy: "standard" }).parent;
    const begun = PlayedFamily.decomposed([[], [1]]).parent;

    waiting.command("triage.overrule", { complexity: "moderate" });

    expect([waiting.run.manifest, waiting.waitingOn, waiting.working]).toEqual([null, [], ["gather"]]);
    expect(() => begun.command("triage.overrule", { complexity: "moderate" })).toThrow("Its parts have begun");
  });
});

test("a grouping may not make more context than a part is given whole", () => {
  const grouping = { context: [1, 2], parts: [{ title: "Rest", sections: [3], depends_on: [] }] };

  expect(groupingErrors([20_000, 20_000, 10], grouping)).toEqual([]);
  expect(groupingErrors([20_000, 20_001, 10], grouping)).toEqual([expect.stringContaining("context has 40001")]);
});
