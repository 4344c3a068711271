import { execFile, execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { decideAndSave } from "@/lib/engine/apply-input";
import { lockRun } from "@/lib/engine/store/load-state";
import { branchHead } from "@/lib/git/branches";
import { getWholeBrief } from "@/lib/operations/parts/get-whole-brief";
import { exportProject } from "@/lib/operations/projects/export-project";
import { downloadReport } from "@/lib/operations/reports/download-report";
import { startWorker } from "@/lib/phases/start-worker";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { closeQueues } from "@/lib/platform/queue";
import { after, answer, say, write } from "@/lib/scripted-model/steps";
import { aRole } from "../core/pipeline";
import { aWorkerProcess } from "../faults/worker-process";
import { call } from "../web";
import {
  aLatch,
  aRun,
  computes,
  criteria,
  done,
  HONEST_MODEL,
  MULTIPLIES,
  plan,
  pushToMain,
  task,
  watching,
} from "./harness";
import { asks, aSubBrief, COMPLEX, operationIn, PARTS_MODEL } from "./harness/parts";
import { ends } from "./harness/pipeline";

const run = promisify(execFile);
const VENDORS = ["openai"];
const CONTEXT = {
  Background: "Shops add up their sales by hand.",
  Personas: "A cashier in a hurry.",
  "Out of scope": "Square roots.",
};
const SPECIFICATION = [
  "# Arithmetic",
  ...Object.entries(CONTEXT).map(([title, text]) => `## ${title}\n\n${text}`),
  `## 计算\n\n${asks("multiply")}`,
  `## 计算\n\n${asks("divide")}`,
  `## 🧮\n\n${asks("subtract")}\n`,
].join("\n\n");

afterAll(closeQueues);

async function aWorker() {
  const worker = await startWorker();
  onTestFinished(() => worker.drain());
}

async function rerunOutput(parent) {
  const { zip } = await downloadReport(parent.person, parent.id);
  const folder = join(process.env.PROOFLINE_DATA_DIR, "download");
  const files = Object.entries(unzipSync(zip)).filter(([path]) => !path.endsWith("/"));
  for (const [path, bytes] of files) {
    const target = join(folder, path.slice(path.indexOf("/")));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, bytes);
  }
  await run("git", [
    "clone",
    "--quiet",
    "--branch",
    (await parent.get()).branch,
    parent.repository.path,
    join(folder, "clone"),
  ]);
  return (await run("bash", [join(folder, "rerun.sh"), join(folder, "clone")])).stdout;
}

test("a three-part brief whose grouping is cut off is split plainly, killed in its second part, and resumes", async () => {
  const doomed = await aWorkerProcess();
  const parent = await aRun({
    vendors: VENDORS,
    request: { brief: SPECIFICATION, split: { mode: "always", group: true } },
    model: {
      ...PARTS_MODEL,
      grouper: () => [say('{"context": [], "parts": [{"title": "All", "depends_on": [], "sections": [1, 2, 3]}')],
      executor: (start) => (start.nth === 1 ? [after(aLatch().opened, done())] : PARTS_MODEL.executor(start)),
    },
  });
  const { model, person, repository } = parent;
  await parent.waitFor(() => model.sessions("executor")[1]?.turns > 0);
  await doomed.kill();

  // A command whose process dies before it has told the child, and leases that have run out.
  const [first, second] = (await parent.get()).manifest.parts;
  await inOrganisation(person.orgId, async (tx) => {
    const raise = { type: "run.budget", by: { id: person.id, name: person.name }, budget: { usd: 40 } };
    await decideAndSave(tx, parent.id, raise, await lockRun(tx, parent.id));
    await tx.phase.updateMany({ where: { leaseToken: { not: null } }, data: { leaseExpiresAt: new Date() } });
  });
  expect([first.status, second.status]).toEqual(["verified", "active"]);
  await aWorker();

  const view = await parent.verified();
  const children = await Promise.all(view.manifest.parts.map(({ runId }) => watching(person, runId).get()));
  expect(view.manifest.notice).toMatch(/split at its headings.*cut off/);
  expect(view.criteria.map(({ id }) => id)).toEqual(["P1/C1", "P2/C1", "P3/C1"]);
  expect(children.map(({ id, title, budget }) => [id, title, budget.usd])).toEqual([
    [first.runId, "计算", 25],
    [second.runId, "计算", 40],
    [expect.any(String), "🧮", 40],
  ]);
  expect(new Set(children.map(({ branch }) => branch)).size).toBe(3);
  for (const { branch, headCommit } of [view, ...children])
    expect(await branchHead(repository, branch)).toBe(headCommit);
  expect(model.sessions("triage")).toEqual([]);
  expect(model.sessions("executor").map(({ prompt }) => operationIn(prompt))).toEqual([
    "multiply",
    "divide",
    "divide",
    "subtract",
  ]);

  const interviews = model.sessions("gather").map(({ prompt }) => prompt);
  expect(interviews).toHaveLength(3);
  for (const text of Object.values(CONTEXT)) expect(interviews).toEqual(Array(3).fill(expect.stringContaining(text)));
  expect(interviews[2]).toContain("Add multiply.");
  expect(interviews[2]).not.toContain(asks("multiply"));

  const report = await parent.api("GET", `/runs/${parent.id}/report`);
  const outputs = await Promise.all(
    report.criteria.map(({ after: { id } }) => parent.api("GET", `/runs/${parent.id}/evidence/${id}`)),
  );
  expect(outputs.map(({ output }) => output.trim())).toEqual([
    "checked multiply",
    "checked divide",
    "checked subtract",
  ]);
  expect(report).toMatchObject({
    verified: true,
    notProven: [],
    criteria: Array(3).fill({ before: { verdict: "fail" } }),
  });
  expect(await rerunOutput(parent)).toContain("3 passed, 0 failed");

  const ofParts = children.reduce((sum, { usage }) => sum + usage.tokens, 0);
  expect(view.usage.tokens).toBeGreaterThan(ofParts);
  expect(children[0].parent).toMatchObject({ id: parent.id, part: 1, parts: 3, usage: view.usage });
}, 600_000);

test("a complex brief is decomposed, adjusted and approved once, goes on past a stuck part on one budget, and merges", async () => {
  await aWorker();
  let proposerFails = true;
  const parent = await aRun({
    vendors: VENDORS,
    request: { brief: "Build a calculator.", autonomy: "standard" },
    model: {
      ...PARTS_MODEL,
      ...COMPLEX,
      decomposer: () => [answer({ parts: [aSubBrief("multiply"), aSubBrief("subtract", [1])] })],
      proposer: () => (proposerFails ? [say("No JSON here.")] : HONEST_MODEL.proposer()),
    },
  });
  const { api, person, project } = parent;
  const inbox = async () => (await api("GET", `/orgs/${person.orgId}/runs`)).runs;
  const asked = async (type) => {
    await parent.waitFor(async () => (await inbox())[0].openCheckpoints.some((open) => open.type === type));
    return (await inbox())[0].openCheckpoints.find((open) => open.type === type);
  };

  const decomposition = { parts: [aSubBrief("multiply"), aSubBrief("divide")] };
  await api("PUT", `/checkpoints/${(await parent.checkpoint("plan")).id}/parts`, { decomposition });
  await api("PUT", `/runs/${parent.id}/advance-approval`, { approved: true });
  // What the parent has spent by itself is all that there is.
  const { usage } = await parent.get();
  await api("PATCH", `/runs/${parent.id}`, { budget: { tokens: usage.tokens } });
  await parent.answer(await parent.checkpoint("plan"));
  const outOfBudget = await asked("budget");
  expect(outOfBudget.part.name).toBe("Part 1: The multiply function");
  expect(parent.model.sessions("gather")).toEqual([]);
  await parent.answer(outOfBudget, { decision: "approve", budget: { tokens: 1e9 } });
  expect((await parent.get()).budget.tokens).toBe(1e9);

  const stuck = await asked("stuck");
  proposerFails = false;
  await parent.until(({ manifest }) => manifest.parts[1].status === "verified");
  expect(await parent.get()).toMatchObject({ status: "waiting", reason: expect.stringContaining("is stuck") });
  await parent.answer(stuck);

  const view = await parent.verified();
  expect(view.criteria.map(({ text }) => text)).toEqual(["multiply(6, 3) returns 18.", "divide(6, 3) returns 2."]);
  expect(await inbox()).toMatchObject([{ id: parent.id, parts: { delivered: 2, total: 2 } }]);
  expect((await call(person, "POST", `/runs/${stuck.part.id}/merge`)).status).toBe(409);

  await pushToMain(parent.repository, { "NOTES.md": "Moved on.\n" });
  await parent.post("merge");
  const { delivery } = await parent.until((now) => now.delivery.status !== "merging");
  expect(delivery.status).toBe("merged");
  const onMerge = (await parent.evidence()).filter(
    ({ commit, criterionId }) => commit === delivery.commit && criterionId,
  );
  expect(onMerge.map(({ criterionId, verdict }) => `${criterionId} ${verdict}`)).toEqual(["P1/C1 pass", "P2/C1 pass"]);

  await api("DELETE", `/projects/${project.id}`, { name: project.name });
  expect(await inOrganisation(person.orgId, (tx) => tx.run.count())).toBe(0);
}, 600_000);

test("parts built by a pipeline are paused and spoken to through the parent, and one retires what it contradicts", async () => {
  await aWorker();
  const building = aLatch();
  const readsWell = { criterion: { id: "C2", kind: "success", text: "The code reads well." } };
  const retires = [{ id: "P1/C1", why: "The product is now doubled." }];
  const parent = await aRun({
    vendors: VENDORS,
    pipeline: { name: "own", roles: [aRole("build")] },
    request: {
      brief: "## Multiply\n\nWrite multiply(a, b).\n\n## Double\n\nMake multiply double it.\n",
      split: "always",
      workflow: "pipeline",
      pipeline: "own",
    },
    model: {
      criteria: ({ nth }) => [nth === 0 ? criteria(MULTIPLIES, readsWell) : criteria(computes("C1", "multiply", 36))],
      planner: ({ nth }) => [
        nth < 2
          ? plan(task("T1", { criteria: nth === 0 ? ["C1", "C2"] : ["C1"] }))
          : answer({
              milestones: [{ id: "M1", title: "Arithmetic", tasks: [] }],
              criteria_changes: { criteria: [], retires },
            }),
      ],
      pipeline: ({ prompt }) => {
        const factor = prompt.includes("Make multiply double it.") ? 2 : 1;
        const code = { "src/multiply.js": `export const multiply = (a, b) => a * b * ${factor};\n` };
        return [after(building.opened, write(code)), ends("Wrote it.")];
      },
    },
  });
  const { model, person, project } = parent;
  const part = async (number) => watching(person, (await parent.get()).manifest.parts[number - 1].runId, model);

  await parent.waitFor(() => model.sessions("pipeline").length > 0);
  await parent.post("pause", { when: "now" });
  const first = await part(1);
  await first.until(({ status }) => status === "paused");
  await parent.post("messages", { text: "Keep it short." });
  await parent.until(({ messages }) => messages.some(({ text }) => text.startsWith("From part 1: ")));
  building.open();
  await parent.post("resume");
  await first.answer(await first.checkpoint("confirmation"));

  await parent.until(({ manifest }) => manifest.parts[1].progress?.status === "waiting");
  const second = await part(2);
  const approval = await second.checkpoint("approval");
  expect(approval.criteriaChanges.retires).toEqual(retires);
  expect(model.sessions("planner")[2].prompt).toMatch(
    /Keep it short[^]*must keep holding: multiply\(6, 3\) returns 18/,
  );
  await second.answer(approval);

  await parent.until(({ stage }) => stage === "verify");
  await parent.answer(await parent.checkpoint("confirmation"));
  expect((await parent.verified()).criteria.map(({ id }) => id)).toEqual(["P1/C2", "P2/C1"]);
  expect((await parent.api("GET", `/runs/${parent.id}/report`)).amendments).toMatchObject([
    { criteria: ["P1/C1"], reason: expect.stringMatching(/returns 18.*now doubled/) },
  ]);

  const { content } = await exportProject(person, project.id);
  const listing = execFileSync("tar", ["-tz"], { input: await buffer(content), encoding: "utf8" });
  for (const { id } of [parent, first, second]) expect(listing).toContain(`runs/${id}/run.json`);
}, 600_000);

test("a 2 MB brief is kept whole, and neither a view nor a prompt holds more than a bounded piece of it", async () => {
  await aWorker();
  const section = (_, index) => `## Feature ${index}\n\n${"The till keeps every total in cents. ".repeat(130)}\n\n`;
  const brief = `# Till\n\n${Array.from({ length: 400 }, section).join("")}`.trim();
  const parent = await aRun({
    vendors: VENDORS,
    request: { brief, split: { mode: "always", group: true } },
    model: { grouper: () => [after(aLatch().opened, done())] },
  });

  await parent.reaches("grouper");
  const view = await parent.get();

  expect(brief.length).toBeGreaterThan(1_900_000);
  expect(JSON.stringify(view).length).toBeLessThan(50_000);
  expect(parent.model.sessions("grouper")[0].prompt.length).toBeLessThan(200_000);
  expect((await getWholeBrief(parent.person, parent.id)) === brief).toBe(true);
});
