import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { after, answer, costing, refuse, shell, write } from "@/lib/scripted-model/steps";
import { aLatch, aRun, done, MULTIPLY, suggestion, trivial, withWorker } from "./harness";

const worker = withWorker();

const never = () => after(aLatch().opened, done());
const note = (nth) => write({ [`notes/${nth}.md`]: "So far.\n" });

function isRunning(commandLine) {
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc").some((pid) => /^\d+$/.test(pid) && commandOf(pid) === commandLine);
}

test("a rate limit, a refused key, the budget, a pause, a drain and a message each interrupt the work, and none loses it", async () => {
  const change = "Call the first parameter left.";
  const endings = [
    [refuse(429, { "retry-after": "2" })],
    [refuse(401)],
    [costing({ input: 60_000, output: 1 }, shell("true")), never()],
    [never()],
    [never()],
    [never()],
    [write(MULTIPLY), done()],
  ];
  const run = await aRun({
    request: { budget: { tokens: 50_000 } },
    model: {
      triage: trivial,
      executor: ({ nth }) => [note(nth), ...endings[nth]],
      lead: ({ prompt }) => [
        answer(
          prompt.includes(change)
            ? {
                action: "execute_task",
                task_id: "T1",
                retry_context: change,
                reply: "Will do.",
                reasoning: "Small.",
                confidence: "high",
              }
            : suggestion(prompt),
        ),
      ],
    },
  });
  const holds = (nth) => run.waitFor(() => run.model.sessions("executor")[nth]?.turns >= 2);

  await run.answer(await run.checkpoint("environment"));
  expect(await run.events()).toContainEqual({
    type: "run.status",
    status: "paused",
    reason: expect.stringContaining("tries again at"),
  });

  const budget = await run.checkpoint("budget");
  expect(run.model.sessions("executor")[2].turns).toBe(2);
  await run.answer(budget, { decision: "approve", budget: { tokens: 5_000_000 } });

  await holds(3);
  await run.post("pause");
  await run.waitFor(async () =>
    (await run.api("GET", `/runs/${run.id}/history`)).phases.some(({ status }) => status === "held"),
  );
  await run.post("resume");

  await holds(4);
  await worker.replace();

  await holds(5);
  await run.post("messages", { text: change });

  const end = await run.verified();
  for (const nth of endings.keys()) expect(await run.read(end.headCommit, `notes/${nth}.md`)).toBe("So far.\n");
  expect(end.tasks[0].attempts).toBe(1);
  expect(run.model.sessions("executor").at(-1).prompt).toMatch(
    /You are an executor[^]*there is new guidance[^]*Call the first parameter left/,
  );
  expect(end.messages).toMatchObject([
    { from: "user", status: "applied" },
    { from: "lead", text: "Will do." },
  ]);
});

test("a task that needs 45 turns goes on past the limit of 30, in the same attempt", async () => {
  const turns = (from, to) => Array.from({ length: to - from }, (_, turn) => shell(`echo ${from + turn} >> steps.txt`));
  const run = await aRun({
    model: { triage: trivial, executor: ({ nth }) => (nth === 0 ? turns(0, 45) : [...turns(30, 44), done()]) },
  });
  const end = await run.verified();
  expect((await run.read(end.headCommit, "steps.txt")).trim().split("\n").map(Number)).toEqual([...Array(44).keys()]);
  expect([end.tasks[0].attempts, run.model.sessions("executor").length]).toEqual([1, 2]);
});

test("an organisation's monthly budget stops its runs, and a message is then answered by the engine", async () => {
  const spend = aLatch();
  const run = await aRun({
    model: { triage: () => [after(spend.opened, answer({ complexity: "simple", reasoning: "Small." }))] },
  });
  await run.reaches("triage");
  await run.api("PATCH", `/orgs/${run.person.orgId}`, { monthlyBudget: { tokens: 1 } });
  spend.open();
  expect(await run.checkpoint("budget")).toMatchObject({ form: "organisation_budget" });

  await run.post("messages", { text: "Why did it stop?" });
  const { messages } = await run.until((view) => view.messages.length === 2);
  expect(messages[1]).toMatchObject({ automatic: true, text: expect.stringContaining("this month's budget") });
  expect([run.model.sessions("gather"), run.model.sessions("lead")]).toEqual([[], []]);
});

test("cancelling ends every process of the run, a detached one too", async () => {
  const seconds = `600.${randomInt(1e6, 1e7)}`;
  const stubborn = shell(`trap '' TERM HUP; setsid sleep ${seconds} </dev/null >/dev/null 2>&1 &`);
  const run = await aRun({ model: { triage: trivial, executor: () => [stubborn, never()] } });
  await run.waitFor(() => isRunning(`sleep\0${seconds}\0`));
  await run.post("cancel");
  await run.waitFor(() => !isRunning(`sleep\0${seconds}\0`));
  expect((await run.get()).status).toBe("cancelled");
});
