// A model that builds numbered steps honestly. It remembers nothing, since any session may come again.
import type { WrittenPipeline } from "@/lib/contracts/pipelines";
import { agentRoleSchema } from "@/lib/contracts/words";
import type { Script, ScriptedModel, SessionStart } from "@/lib/scripted-model";
import { answer, costing, lasting, shell, type Step, write } from "@/lib/scripted-model/steps";

/** Long enough for faults to land in the middle of answers. */
const STEP_MS = 200;

/** What every answer reports, and no estimate comes to. */
export const OUTPUT_TOKENS = 777;

export const briefOf = (tasks: number): string => `Add exactly ${tasks} numbered steps.`;
const tasksIn = ({ prompt }: SessionStart): string[] =>
  Array.from({ length: Number(/Add exactly (\d+) numbered/.exec(prompt)?.[1]) }, (_, index) => `T${index + 1}`);

export const PIPELINE: WrittenPipeline = {
  name: "steps",
  roles: [
    { id: "build", prompt: "Write the step.", changes_files: true },
    { id: "look", prompt: "Read the step.", depends_on: ["build"] },
  ],
};

const PARTS = ["design", "implementation", "tests"];
const APPROVAL = { score: 5, critical_issues: [], suggestions: [], security_concerns: [], summary: "Sound." };
const DONE = { status: "done", summary: "The step is there." };

const fileOf = (task: string | null, part = "implementation"): string => `steps/${task}-${part}.txt`;

/** It also leaves a detached process behind, which must not outlive its session. */
const build = (path: string): Step[] => [
  write({ [path]: "A step.\n" }),
  shell("setsid sleep 3600 </dev/null >/dev/null 2>&1 &"),
];

const aTask = (id: string) => ({
  id,
  title: `Step ${id}`,
  description: `Add ${fileOf(id)}.`,
  complexity: "simple",
  depends_on: [],
  expected_files: [fileOf(id)],
  criteria: [`C${id.slice(1)}`],
});

const aCriterion = (id: string) => ({
  id: `C${id.slice(1)}`,
  kind: "success",
  text: `Step ${id} is written.`,
  command: `grep -qs "A step" ${fileOf(id)}`,
});

export const STEP_BUILDER = {
  triage: () => [answer({ complexity: "moderate", reasoning: "A few files." })],
  gather: () => [answer({ open: ["What the brief says."], hidden: [], unknown: [], questions: [] })],
  criteria: (session) => [answer({ criteria: tasksIn(session).map(aCriterion), files: [] })],
  planner: (session) => [answer({ milestones: [{ id: "M1", title: "Steps", tasks: tasksIn(session).map(aTask) }] })],
  lead: ({ prompt }) => [
    answer(JSON.parse(/<suggested-decision>\s*(\{.*\})\s*<\/suggested-decision>/s.exec(prompt)?.[1] ?? "{}") as object),
  ],
  executor: ({ task }) => [...build(fileOf(task)), answer(DONE)],
  breakdown: ({ task }) => {
    const parts = PARTS.map((part) => [
      part,
      { work: `Write the step's ${part}, in a file.`, files: [fileOf(task, part)] },
    ]);
    return [answer({ ...Object.fromEntries(parts), interfaces: "Each file holds one line of text." })];
  },
  crew: ({ task, prompt }) => [
    ...build(fileOf(task, /You are the `(\w+)` agent of a crew/.exec(prompt)?.[1])),
    shell("proofline-signal complete 'It is written.'"),
    answer(DONE),
  ],
  peer_reviewer: () => [answer({ verdict: "approved", summary: "Sound.", findings: [] })],
  pipeline: ({ task, prompt }) => [
    ...(prompt.includes('You are "build"') ? build(fileOf(task)) : []),
    answer({ ...DONE, output: "One line of text." }),
  ],
  reviewer: () => [answer(APPROVAL)],
  security: () => [answer(APPROVAL)],
  tester: () => [answer({ findings: [], summary: "Nothing found." })],
  proposer: () => [answer({ milestone_complete: true, commit_message: "Add steps", improvements: [], learnings: [] })],
  verifier: () => [answer({ results: [] })],
} satisfies Script;

/** Every answer reports a different count of input tokens, by which its charge is known. */
export function withSerialCosts(script: Script): Script {
  let serial = 0;
  const numbered = (step: Step) => lasting(STEP_MS, costing({ input: ++serial, output: OUTPUT_TOKENS }, step));
  return Object.fromEntries(
    Object.entries(script).map(([role, steps]) => [role, (session: SessionStart) => steps(session).map(numbered)]),
  );
}

/** Of the requests that reached the model. */
export function serialsServed(model: ScriptedModel): number[] {
  const sessions = agentRoleSchema.options.flatMap((role) => model.sessions(role));
  return sessions.flatMap(({ steps, turns }) => steps.slice(0, turns).flatMap(({ usage }) => usage?.input ?? []));
}
