import http from "node:http";
import { beforeAll, expect, test, vi } from "vitest";
import { after, answer, costing, refuse, shell, write } from "@/lib/scripted-model/steps";
import { listenOnLoopback } from "../loopback";
import { aLatch, aRun, MULTIPLY, plan, suggestion, task, testFile, trivial, withWorker } from "./harness";
import { byInstance, ends, instanceOf } from "./harness/pipeline";

// A sandbox keeps 127.0.0.1 for itself, and sends the rest of loopback to the proxy like any other host.
beforeAll(() => void vi.stubEnv("PROOFLINE_PRIVATE_HOSTS", "127.0.0.1,127.0.0.2"));
withWorker();

const TEST = { "test/multiply.test.js": testFile("multiply", "multiplies", "assert.equal(multiply(2, 3), 6)") };
const never = () => after(aLatch().opened, ends("Too late."));
const note = (nth) => write({ [`notes/${nth}.md`]: "So far.\n" });

async function aPresetRun(pipeline, instances, { vendors = ["openai"], request, model } = {}) {
  const run = await aRun({
    vendors,
    request: { workflow: "pipeline", pipeline, ...request },
    model: { pipeline: byInstance(instances), ...model },
  });
  return { ...run, launches: (name) => run.model.sessions("pipeline").filter((one) => instanceOf(one) === name) };
}

test("the feature preset revises after a critical review, and a blocked role loses nobody's work", async () => {
  const blocked = ends("No tool.", { status: "blocked", blocker: "environment" });
  const run = await aPresetRun(
    "feature",
    {
      architect: () => [ends("## Design\n\n## Interfaces\n\n## Risks\n")],
      "implementer 1": () => [write({ "GUIDE.md": "Call multiply.\n" }), ends("Guide.")],
      "implementer 2": () => [write({ "src/multiply.js": "export const multiply = () => 6;\n" }), ends("Code.")],
      tester: ({ nth }) => (nth === 0 ? [write(TEST), blocked] : [ends("## Tests added\n\n## Results\n")]),
      reviewer: () => [ends("## Findings\n", { critical_issues: ["It always gives 6."] })],
      revision: () => [write(MULTIPLY), ends("Mended.")],
      integrator: () => [ends("## Checks\n")],
    },
    { model: { planner: () => [plan(task("T1", { expected_files: ["GUIDE.md", "src/multiply.js"] }))] } },
  );

  await run.answer(await run.checkpoint("environment"));
  const { headCommit, tasks } = await run.verified();

  expect([tasks[0].attempts, run.model.sessions("pipeline").length]).toEqual([1, 8]);
  expect(run.model.sessions("planner")[0].prompt).toContain("## The pipeline");
  expect(run.launches("revision")[0].prompt).toContain("It always gives 6.");
  expect(await run.read(headCommit, "test/multiply.test.js")).toBe(TEST["test/multiply.test.js"]);
});

test("in the bug-fix preset, a role keeps its files through the budget, a pause, guidance, a refused host and a failover", async () => {
  const host = await listenOnLoopback(
    http.createServer((_, response) => response.end("a tool")),
    "127.0.0.2",
  );
  const guidance = "Call the first parameter left.";
  const endings = [
    [costing({ input: 60_000, output: 1 }, shell("true")), never()],
    [never()],
    [never()],
    [shell(`curl -s http://${host}/`), ends("Refused.", { status: "blocked", blocker: "environment" })],
    [refuse(429, { "retry-after": "86400" })],
    [write(MULTIPLY), ends("## Fix\n")],
  ];
  const guided = { action: "execute_task", task_id: "T1", retry_context: guidance, reply: "Will do." };
  const run = await aPresetRun(
    "bug-fix",
    {
      reproduce: () => [ends("## Reproduction\n\n## Cause\n")],
      fix: ({ nth }) => [note(nth), ...endings[nth]],
      review: () => [ends("## Findings\n")],
    },
    {
      vendors: ["anthropic", "openai"],
      request: { budget: { tokens: 50_000 }, vendors: { executor: "anthropic" } },
      model: {
        triage: trivial,
        lead: ({ prompt, nth }) => [
          answer(nth === 0 ? { ...guided, reasoning: "Small.", confidence: "high" } : suggestion(prompt)),
        ],
        executor: () => [answer({ status: "done", summary: "The guidance is followed already." })],
      },
    },
  );
  const holds = (nth) => run.waitFor(() => run.launches("fix")[nth]?.turns >= 2);
  const phases = async () => (await run.api("GET", `/runs/${run.id}/history`)).phases;

  await run.answer(await run.checkpoint("budget"), { decision: "approve", budget: { tokens: 5_000_000 } });
  await holds(1);
  await run.post("pause", { when: "now" });
  await run.waitFor(async () => (await phases()).some(({ status }) => status === "held"));
  await run.post("resume");
  await holds(2);
  await run.post("messages", { text: guidance });
  await run.answer(await run.checkpoint("environment"), { decision: "answer", option: "Allow and retry" });
  const { headCommit, tasks } = await run.verified();

  for (const nth of endings.keys()) expect(await run.read(headCommit, `notes/${nth}.md`)).toBe("So far.\n");
  const { boards } = await run.api("GET", `/runs/${run.id}/boards`);
  expect([tasks[0].attempts, boards[0].cards.map(({ tries }) => tries.length)]).toEqual([1, [1, 1, 1]]);
  expect(run.launches("fix").at(-1)).toMatchObject({ vendor: "openai", prompt: expect.stringContaining(guidance) });
});

test("the documentation preset shares out the sections of a trivial brief", async () => {
  const run = await aPresetRun(
    "documentation",
    {
      researcher: () => [ends("## Facts\n\n## Outline\n")],
      "writer 1": () => [write({ "INSTALL.md": "Clone it.\n" }), ends("Written.")],
      "writer 2": () => [write({ "USE.md": "Call add.\n" }), ends("Written.")],
      "fact-checker": () => [ends("## Findings\n")],
      editor: () => [ends("Nothing to edit.")],
    },
    { request: { brief: "## Install\n\nSay how.\n\n## Use\n\nShow add." }, model: { triage: trivial } },
  );

  const { headCommit } = await run.verified();

  expect(run.launches("writer 2")[0].prompt).toContain("<shard>\n## Use\n\nShow add.\n</shard>");
  expect([await run.read(headCommit, "INSTALL.md"), await run.read(headCommit, "USE.md")]).toEqual([
    "Clone it.\n",
    "Call add.\n",
  ]);
});
