import { expect, test } from "vitest";
import { applyRetention } from "@/lib/engine/retention/apply-retention";
import { listPins } from "@/lib/git/pins";
import { git } from "@/lib/git/run-git";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { shell, write } from "@/lib/scripted-model/steps";
import { holding, MB, withSessionLimits } from "../limits";
import { handle } from "../web";
import { aRun, done, MULTIPLY, testFile, trivial, withWorker } from "./harness";

withWorker();

const NEVER = new AbortController().signal;

test("a limit is named to people and to the agent, is never a failed test, and the run goes on to be verified", async () => {
  withSessionLimits({ memoryBytes: 500 * MB });
  const run = await aRun({
    vendors: ["openai"],
    settings: { checks: [{ kind: "test", command: holding(600) }] },
    model: {
      triage: trivial,
      executor: ({ nth }) => (nth === 0 ? [shell(holding(600)), done()] : [write(MULTIPLY), done()]),
    },
  });

  const checkpoint = await run.checkpoint("environment");
  expect(checkpoint.question).toContain("cannot run within a session's limits");
  expect(checkpoint.context).toContain("memory limit of 500 MB");
  await run.api("PATCH", `/projects/${run.project.id}`, { checks: [{ kind: "test", command: "node --test" }] });
  await run.answer(checkpoint);

  expect((await run.verified()).tasks[0].attempts).toBe(1);
  expect(run.model.sessions("executor")[1].prompt).toContain("memory limit of 500 MB");
  expect((await run.evidence()).map(({ verdict }) => verdict)).not.toContain("fail");
});

test("a candidate that waits for months still merges after retention, a sibling's deletion and git gc", async () => {
  const change = { ...MULTIPLY, "test/add.test.js": testFile("add", "adds two and two", "assert.equal(add(2, 2), 4)") };
  const changed_tests = [{ path: "test/add.test.js", why: "It was about the wrong numbers." }];
  const model = { triage: trivial, executor: () => [write(change), done("Done.", { changed_tests })] };
  const run = await aRun({ vendors: ["openai"], model });
  const checkpoint = await run.checkpoint("approval");
  const { person, project, repository, api } = run;
  const sibling = await aRun({ vendors: ["openai"], model, person, project, files: null });
  await sibling.checkpoint("approval");
  await sibling.post("cancel");

  const pinsOf = async ({ id }) => (await listPins(repository, id)).map((pin) => pin.id);
  async function monthsPass() {
    await inOrganisation(person.orgId, async (tx) => {
      await tx.$executeRaw`UPDATE "Run" SET "endedAt" = "endedAt" - interval '100 days'`;
      await tx.$executeRaw`UPDATE "Event" SET at = at - interval '100 days'`;
      await tx.$executeRaw`UPDATE "Project" SET "collectAt" = "collectAt" - interval '100 days'`;
    });
    await applyRetention(NEVER);
    await git(repository, ["gc", "--quiet", "--prune=now"]);
  }
  const [pins, events] = [await pinsOf(run), await run.events()];
  await api("DELETE", `/runs/${sibling.id}`);
  await monthsPass();
  expect([await pinsOf(run), await run.events(), await pinsOf(sibling)]).toEqual([pins, events, []]);

  await run.answer(checkpoint);
  const { headCommit } = await run.verified();
  const records = () =>
    Promise.all(["report", "changes", "proof"].map((part) => api("GET", `/runs/${run.id}/${part}`)));
  const before = await records();
  await monthsPass();

  expect(await run.events()).toMatchObject([{ removed: true }, { type: "run.status", status: "verified" }]);
  expect((await pinsOf(run)).length).toBeLessThan(pins.length);
  expect((await records()).slice(1)).toEqual(before.slice(1));
  expect(await run.read(headCommit, "src/multiply.js")).toBe(MULTIPLY["src/multiply.js"]);
  const { id } = (await api("GET", `/runs/${run.id}/history`)).phases.find(({ kind }) => kind === "execute");
  const headers = { authorization: `Bearer ${person.token}` };
  const raw = await handle(new Request(`${config().url}/api/v1/runs/${run.id}/phases/${id}/stream`, { headers }));
  expect(
    (await raw.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).type),
  ).toEqual(["proofline.session", "proofline.removed"]);
});
