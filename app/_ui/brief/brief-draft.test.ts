import { expect, test } from "vitest";
import { BLANK, toRun } from "./brief-draft";

const draft = { ...BLANK, text: "## A\n\n## B\n", pipeline: "bug-fix", askBeforeApply: true, group: true };

test("a run is asked for with its workflow and grouping, and with a pipeline's options only under that workflow", () => {
  expect(toRun({ ...draft, workflow: "pipeline" })).toMatchObject({
    workflow: "pipeline",
    pipeline: "bug-fix",
    askBeforeApply: true,
    split: { mode: "auto", group: true },
  });
  const crew = toRun({ ...draft, workflow: "crew" });
  expect([crew.workflow, crew.pipeline, crew.askBeforeApply]).toEqual(["crew", undefined, undefined]);
});
