import { expect, test } from "vitest";
import { roleNamed } from "@/lib/core/workflows/pipeline/definition/graph";
import { aPlan, aTask } from "@/test/core/answers";
import { aPipeline } from "@/test/core/pipeline";
import { pair, started } from "@/test/core/played-pipeline";
import { rolePrompt } from "./role";
import { shardingNote } from "./sharding";

const NO_MATERIAL = { files: [], excerpts: [], outputs: [], heldDiffs: [], refusedDiff: null };

function promptsOf(fields, options?) {
  const { state } = started(aPipeline([pair(fields)]), options);
  const context = { brief: "Add search.", state, instructions: "", projectChecks: [], maxTurns: 30 };
  const [task, attempt] = [state.tasks[0], state.attempts[0]];
  const role = roleNamed(state.run.pipeline.definition, "build");
  return attempt.board.cards.map((card) => rolePrompt(context, { task, attempt, role, card }, NO_MATERIAL));
}

test("a role that is kept to its paths is never told to add tests outside them", () => {
  expect(promptsOf({ shard: "files" })[0]).toContain("Add tests where the project has them, unless");
  expect(promptsOf({ shard: "files", enforce_paths: true })[0]).not.toContain("where the project has them");
});

test("what a task asks for before its first section falls to exactly one shard", () => {
  const plan = aPlan(aTask("T1", { description: "Add the route.\n\n## Form\n\n## Ranking\n" }));

  const prompts = promptsOf({ shard: "headings" }, { plan });

  expect(prompts.map((prompt) => prompt.includes("only it asks for is yours"))).toEqual([true, false]);
});

test("a role is told which criteria the gate will demand", () => {
  expect(promptsOf({})[0]).toContain("MUST PASS AFTER THIS TASK");
});

test("the planner is asked for headings only where a pipeline shards by them", () => {
  const note = (workflow, shard) => shardingNote({ workflow, pipeline: aPipeline([pair({ shard })]) });

  expect(note("pipeline", "headings")).toContain("`##` heading");
  expect(note("pipeline", "files")).not.toContain("heading");
  expect(note("solo", "headings")).toBe("");
});
