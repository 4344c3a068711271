import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { git, gitEnvironment } from "@/lib/git/run-git";
import { after, say, write } from "@/lib/scripted-model/steps";
import { aRole } from "../core/pipeline";
import { gitListener } from "../git-server";
import { listenOnLoopback, scratchFolder } from "../loopback";
import { call } from "../web";
import {
  aLatch,
  aRun,
  BROKEN_ADD,
  criteria,
  DIVIDE,
  DIVIDES,
  divideTask,
  done,
  HONEST_MODEL,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  review,
  task,
  withWorker,
} from "./harness";
import { byInstance, ends } from "./harness/pipeline";

withWorker();

/** A person's own checkout of `branch`, over the protocol that they would use. */
async function aClone(repository, branch) {
  const url = `http://${await listenOnLoopback(createServer(gitListener(repository)))}/project.git`;
  const cwd = scratchFolder();
  const env = gitEnvironment({ "user.name": "Tester", "user.email": "tester@example.com" });
  const run = (...args) => execa("git", args, { cwd, env, extendEnv: false });
  await run("clone", "--branch", branch, url, ".");
  return {
    async commit(files) {
      for (const [path, content] of Object.entries(files)) writeFileSync(join(cwd, path), content);
      await run("add", "--all");
      await run("commit", "--message", "Mend it by hand");
    },
    push: (name) => run("push", "origin", `HEAD:refs/heads/${name}`),
  };
}

test("a person takes over an agent's half-done task, fails the gate once, and lands before an older candidate", async () => {
  const never = aLatch();
  const handedIn = aLatch();
  const draft = { "src/multiply.js": "export const multiply = (a, b) => a + b;\n" };
  const run = await aRun({
    vendors: ["openai"],
    model: {
      criteria: () => [criteria(MULTIPLIES, DIVIDES)],
      planner: () => [plan(task("T1"), divideTask())],
      executor: ({ task }) => (task === "T1" ? [write(draft), after(never.opened, done())] : [write(DIVIDE), done()]),
      reviewer: ({ task }) => [task === "T2" ? after(handedIn.opened, review(5)) : review(5)],
    },
  });
  await run.reaches("executor", 2, "T1");
  await run.reaches("reviewer", 1, "T2");

  const { branch } = await run.post("tasks/T1/take-over");
  await run.post("pause");

  expect(String(await git(run.repository, ["show", `${branch}:src/multiply.js`]))).toContain("a + b");
  const clone = await aClone(run.repository, branch);
  await clone.commit({ ...MULTIPLY, ...BROKEN_ADD });
  await expect(clone.push((await run.get()).branch)).rejects.toThrow(/choose "Take over" on its task/);
  for (const [name, refusal] of [
    ["unpushed", /Push it first/],
    ["main", /changes nothing/],
    [branch, /Proofline's own/],
    ["--all *", /not the name of a branch/],
  ]) {
    const { status, body } = await call(run.person, "POST", `/runs/${run.id}/tasks/T1/candidate`, { branch: name });
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(refusal)]);
  }

  await clone.push("fix");
  await run.post("tasks/T1/candidate", { branch: "fix" });
  const back = await run.checkpoint("stuck");
  expect(back).toMatchObject({ form: "taken_over", context: expect.stringContaining("adds two and three") });

  await clone.commit({ "src/add.js": PROJECT["src/add.js"] });
  await clone.push("fix");
  await run.post("tasks/T1/candidate", { branch: "fix" });
  await run.until(({ tasks }) => tasks[0].status === "done");
  handedIn.open();

  const { headCommit, baseCommit, checkpoints, tasks } = await run.verified();
  expect(await run.read(headCommit, "src/multiply.js")).toBe(MULTIPLY["src/multiply.js"]);
  expect(await git(run.repository, ["log", "--format=%s by %ae", `${baseCommit}..${headCommit}`])).toBe(
    "Task T2 by engine@proofline.invalid\nTask T1 by tester@example.com",
  );
  expect(checkpoints.map(({ resolution }) => resolution.summary)).toEqual(["Handed in fix", "Handed in fix"]);
  expect(run.model.sessions("executor", "T1")).toHaveLength(1);
  expect(await run.api("GET", `/projects/${run.project.id}/previews/${tasks[0].commit}`)).toEqual({ command: null });
  expect(run.model.sessions("lead")).toEqual([]);
  expect((await run.api("GET", `/runs/${run.id}/report`)).review.statement).toContain("(T1, by hand)");
});

test("a person gets the work of each role of a pipeline, and steps in again when no task is left", async () => {
  const never = aLatch();
  let isMended = false;
  const run = await aRun({
    vendors: ["openai"],
    pipeline: { name: "own", apply: "end", roles: [aRole("quick"), aRole("slow")] },
    request: { workflow: "pipeline", pipeline: "own" },
    model: {
      pipeline: byInstance({
        quick: () => [write(MULTIPLY), ends("Wrote it.")],
        slow: () => [write({ "GUIDE.md": "Half\n" }), after(never.opened, ends("Wrote it."))],
      }),
      proposer: (session) => (isMended ? HONEST_MODEL.proposer(session) : [say("No idea.")]),
    },
  });
  async function handIn({ taskId, branch }, files) {
    const clone = await aClone(run.repository, branch);
    await clone.commit(files);
    await clone.push(`fix-${taskId}`);
    await run.post(`tasks/${taskId}/candidate`, { branch: `fix-${taskId}` });
  }
  await run.waitFor(async () => {
    const { boards } = await run.api("GET", `/runs/${run.id}/boards`);
    const haveWritten = run.model.sessions("pipeline").filter(({ turns }) => turns >= 2).length === 2;
    return haveWritten && boards[0].cards.some(({ status }) => status === "held");
  });

  const taken = await run.post("tasks/T1/take-over");

  expect(await git(run.repository, ["diff", "--name-only", "main", taken.branch])).toBe("GUIDE.md\nsrc/multiply.js");
  await handIn(taken, { "GUIDE.md": "Whole\n" });

  const stuck = await run.checkpoint("stuck");
  isMended = true;
  await handIn(await run.api("POST", `/checkpoints/${stuck.id}/take-over`), { "GUIDE.md": "Polished\n" });

  const { headCommit, tasks } = await run.verified();
  expect([tasks.map(({ id }) => id), await run.read(headCommit, "GUIDE.md")]).toEqual([["T1", "H1"], "Polished\n"]);
});
