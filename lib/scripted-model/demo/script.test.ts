import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { criteriaAnswerSchema } from "@/lib/contracts/answers/criteria";
import { executorAnswerSchema } from "@/lib/contracts/answers/executor";
import { plannerAnswerSchema } from "@/lib/contracts/answers/planner";
import { proposerAnswerSchema } from "@/lib/contracts/answers/proposer";
import { reviewAnswerSchema } from "@/lib/contracts/answers/reviewer";
import { scratchFolder } from "@/test/loopback";
import { demoScript } from "./script";

const RETRY = "<earlier-attempts>C3 failed.</earlier-attempts>";

const actionsOf = (role, task = null, prompt = "") =>
  demoScript[role]({ role, task, prompt }).map((step) => step.action);
const answerOf = (...session) => actionsOf(...session).at(-1).json;
const filesOf = (task, prompt?) => actionsOf("executor", task, prompt).filter(({ type }) => type === "create");

function writeFiles(folder, files) {
  for (const { path, content } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

test("every criterion is red until its task, and the attempt that claims too much fails the anti-criterion alone", async () => {
  const { criteria, files } = answerOf("criteria");
  const checks = scratchFolder();
  writeFiles(checks, files);
  const workspace = scratchFolder();
  const run = (command) => execa("bash", ["-o", "pipefail", "-c", command], { cwd: workspace, reject: false });

  async function unmet() {
    const results = await Promise.all(criteria.map(({ command }) => run(command.replace("/checks", checks))));
    const isMet = ({ target }, { exitCode, stdout }) =>
      exitCode === 0 && (!target || Number(stdout.split("\n").at(-1)) >= 0);
    return criteria.filter((criterion, index) => !isMet(criterion, results[index])).map(({ id }) => id);
  }

  async function unmetAfter(task, prompt?) {
    writeFiles(workspace, filesOf(task, prompt));
    expect(await run("node --test")).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/pass [1-9]/) });
    return unmet();
  }

  expect(await unmet()).toEqual(["C1", "C2", "C3", "C4", "C5"]);
  expect(await unmetAfter("T1")).toEqual(["C2", "C3", "C4", "C5"]);
  expect(await unmetAfter("T2")).toEqual(["C3", "C5"]);
  expect(await unmetAfter("T2", RETRY)).toEqual(["C5"]);
  expect(await unmetAfter("T3")).toEqual([]);
});

test("the plan gives each criterion to the task that meets it", () => {
  const [{ tasks }] = plannerAnswerSchema.parse(answerOf("planner")).milestones;

  expect(tasks.map(({ id, depends_on, criteria }) => [id, depends_on, criteria])).toEqual([
    ["T1", [], ["C1"]],
    ["T2", ["T1"], ["C2", "C3", "C4"]],
    ["T3", ["T2"], ["C5"]],
  ]);
  for (const task of tasks) expect(filesOf(task.id).map(({ path }) => path)).toEqual(task.expected_files);
});

test.each([
  ["criteria", criteriaAnswerSchema],
  ["executor", executorAnswerSchema],
  ["reviewer", reviewAnswerSchema],
  ["security", reviewAnswerSchema],
  ["proposer", proposerAnswerSchema],
])("the %s's answers are valid, also for a task that the script does not know", (role, schema) => {
  for (const task of ["T1", "T2", "T3", "T9"]) expect(schema.safeParse(answerOf(role, task)).error).toBeUndefined();
});

const suggesting = (decision) => `<suggested-decision>\n${JSON.stringify(decision)}\n</suggested-decision>`;

test("the lead makes the latest suggested move", () => {
  const prompt = `See <suggested-decision> and <messages>. ${suggesting({ task_id: "T1" })} ${suggesting({ task_id: "T2" })}`;

  expect(answerOf("lead", null, prompt)).toEqual({ task_id: "T2" });
});

test("the lead tells whoever writes to it that its replies are scripted", () => {
  const prompt = `<messages>\nAdd a dark mode.\n</messages>\n${suggesting({ action: "checkpoint" })}`;

  expect(answerOf("lead", null, prompt)).toEqual({ action: "checkpoint", reply: expect.stringContaining("scripted") });
});
