import { expect, test } from "vitest";
import { aPerson } from "../accounts";
import { apiAs, watching, withWorker } from "./harness";

withWorker();

test("the demo builds its app with no key, and the attempt that only claims success is caught and repaired", async () => {
  const person = await aPerson();
  const api = apiAs(person);
  const run = watching(person, (await api("POST", `/orgs/${person.orgId}/demo`)).id);
  await run.answer(await run.checkpoint("plan"));

  const { tasks } = await run.verified();
  expect(tasks.map(({ history }) => history.map(({ status }) => status))).toEqual([
    ["merged"],
    ["failed", "merged"],
    ["merged"],
  ]);
  expect(tasks[1].history[0].failure.summary).toBe("Failed C3");
  expect((await api("GET", `/orgs/${person.orgId}`)).monthlyUsage).toEqual({ usd: 0, tokens: 0 });
});
