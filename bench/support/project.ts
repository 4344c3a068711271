// The project that runs are measured on, and an instant model that builds on it honestly.
import type { Script } from "@/lib/scripted-model";
import { after, answer, say, type Step, write } from "@/lib/scripted-model/steps";

const FILE_COUNT = 200;

export const BRIEF = "Add the numbered steps under src/steps.";

const CRITERION_COMMAND = "node /checks/steps.mjs";
/** The project's test, as it is detected, and the criterion's. */
export const CHECK_COMMANDS = ["npm test", CRITERION_COMMAND];

const moduleText = (number: number): string =>
  Array.from({ length: 40 }, (_, line) => `export const value${line} = (input) => input * ${number} + ${line};\n`).join(
    "",
  );

const FIXED_FILES = {
  "package.json": JSON.stringify({ name: "measured", type: "module", scripts: { test: "node --test" } }),
  "test/module.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { value2 } from "../src/part-1/module-1.js";

test("a value is computed", () => assert.equal(value2(3), 5));
`,
};

export const PROJECT_FILES: Record<string, string> = {
  ...FIXED_FILES,
  ...Object.fromEntries(
    Array.from({ length: FILE_COUNT - Object.keys(FIXED_FILES).length }, (_, number) => [
      `src/part-${number % 10}/module-${number}.js`,
      moduleText(number),
    ]),
  ),
};

const stepFile = (task: string | null): string => `src/steps/${task}.js`;

/** The agent waits for this step until its run is cancelled. */
export const AT_WORK: Step[] = [after(new Promise(() => undefined), say(""))];

export const criterionFor = (tasks: number): string =>
  `for (let step = 1; step <= ${tasks}; step++) await import(\`\${process.cwd()}/src/steps/T\${step}.js\`);\n`;

const done = (): Step => answer({ status: "done", summary: "The step is there." });

/** Each task adds one file and depends on the one before. One criterion needs them all. */
export function buildingInTasks(count: number): Script {
  const ids = Array.from({ length: count }, (_, index) => `T${index + 1}`);
  const tasks = ids.map((id, index) => ({
    id,
    title: `Step ${id}`,
    description: `Add ${stepFile(id)}, which exports its own name.`,
    complexity: "simple",
    depends_on: ids.slice(Math.max(0, index - 1), index),
    expected_files: [stepFile(id)],
    criteria: ["C1"],
  }));
  const criterion = { id: "C1", kind: "success", text: "Every step loads.", command: CRITERION_COMMAND };
  const approval = { score: 5, critical_issues: [], suggestions: [], security_concerns: [], summary: "Sound." };
  return {
    triage: () => [answer({ complexity: "moderate", reasoning: "A small feature." })],
    gather: () => [answer({ open: ["What the brief says."], hidden: [], unknown: [], questions: [] })],
    criteria: () => [answer({ criteria: [criterion], files: [{ path: "steps.mjs", content: criterionFor(count) }] })],
    planner: () => [answer({ milestones: [{ id: "M1", title: "Steps", tasks }] })],
    executor: ({ task }) => [write({ [stepFile(task)]: `export const name = "${task}";\n` }), done()],
    reviewer: () => [answer(approval)],
    security: () => [answer(approval)],
    tester: () => [answer({ findings: [], summary: "Nothing found." })],
    proposer: () => [
      answer({ milestone_complete: true, commit_message: "Add steps", improvements: [], learnings: [] }),
    ],
    verifier: () => [answer({ results: [] })],
  };
}
