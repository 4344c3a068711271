// The small project that most whole runs start from, and a model that builds on it honestly.
import { answer, write } from "@/lib/scripted-model/steps";

export const BRIEF = "Add a multiply(a, b) function in src/multiply.js, beside add.";

export const testFile = (name, title, assertion) => `import assert from "node:assert/strict";
import test from "node:test";
import { ${name} } from "../src/${name}.js";

test("${title}", () => {
  ${assertion};
});
`;

export const PROJECT = {
  "package.json": `${JSON.stringify({ name: "arithmetic", version: "1.0.0", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "src/add.js": "export const add = (a, b) => a + b;\n",
  "test/add.test.js": testFile("add", "adds two and three", "assert.equal(add(2, 3), 5)"),
};

/** Settings for `PROJECT` that run its tests without starting npm first. */
export const WITHOUT_NPM = { checks: [{ kind: "test", command: "node --test" }] };

export const MULTIPLY = { "src/multiply.js": "export const multiply = (a, b) => a * b;\n" };
export const DIVIDE = { "src/divide.js": "export const divide = (a, b) => a / b;\n" };
export const BROKEN_ADD = { "src/add.js": "export const add = (a, b) => a - b;\n" };

/** A success criterion, with its file: `name(6, 3)` from `src/<name>.js` gives `expected`. */
export const computes = (id, name, expected) => ({
  criterion: { id, kind: "success", text: `${name}(6, 3) returns ${expected}.`, command: `node /checks/${name}.mjs` },
  file: {
    path: `${name}.mjs`,
    content: `import assert from "node:assert/strict";
const { ${name} } = await import(process.cwd() + "/src/${name}.js");
assert.equal(${name}(6, 3), ${expected});
`,
  },
});

export const MULTIPLIES = computes("C1", "multiply", 18);
export const DIVIDES = computes("C2", "divide", 2);

export const criteria = (...entries) =>
  answer({ criteria: entries.map((entry) => entry.criterion), files: entries.flatMap((entry) => entry.file ?? []) });

export const task = (id, fields = {}) => ({
  id,
  title: `Task ${id}`,
  description: "Add multiply(a, b) in src/multiply.js.",
  complexity: "simple",
  depends_on: [],
  expected_files: ["src/multiply.js"],
  criteria: ["C1"],
  ...fields,
});

export const divideTask = (fields = {}) =>
  task("T2", {
    description: "Add divide(a, b) in src/divide.js.",
    expected_files: ["src/divide.js"],
    criteria: ["C2"],
    ...fields,
  });

export const plan = (...tasks) => answer({ milestones: [{ id: "M1", title: "Arithmetic", tasks }] });

export const done = (summary = "Finished. Every test passes.", fields = {}) =>
  answer({ status: "done", summary, ...fields });

export const review = (score, ...critical_issues) =>
  answer({ score, critical_issues, suggestions: [], security_concerns: [], summary: "Reviewed." });

/** The move that the rules suggest, read from the lead's prompt. */
export const suggestion = (prompt) =>
  JSON.parse(/<suggested-decision>\s*(\{.*\})\s*<\/suggested-decision>/s.exec(prompt)[1]);

/** Holds a session at a known point: `after(latch.opened, step)`. */
export function aLatch() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}

/** One task with no interview, plan or tryout, which makes a run about half as long. */
export const trivial = () => [answer({ complexity: "trivial", reasoning: "One function." })];

export const HONEST_MODEL = {
  triage: () => [answer({ complexity: "moderate", reasoning: "A small feature with tests." })],
  gather: () => [answer({ open: ["What the brief says."], hidden: [], unknown: [], questions: [] })],
  criteria: () => [criteria(MULTIPLIES)],
  planner: () => [plan(task("T1"))],
  lead: ({ prompt }) => [answer(suggestion(prompt))],
  executor: () => [write(MULTIPLY), done()],
  reviewer: () => [review(5)],
  security: () => [review(5)],
  tester: () => [answer({ findings: [], summary: "Nothing found." })],
  proposer: () => [
    answer({ milestone_complete: true, commit_message: "Add arithmetic", improvements: [], learnings: [] }),
  ],
  verifier: () => [answer({ results: [] })],
};
