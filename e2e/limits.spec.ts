import { after, answer } from "@/lib/scripted-model/steps";
import { aLatch } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK, startRun } from "./support/runs";
import { button, group } from "./support/screens";
import { expect, test } from "./support/test";

test("a run that waits for a session says so, the limits page shows the use, and an ended run can be deleted", async ({
  page,
  person,
  aRun,
}) => {
  const sessions = async () => (await person.api.getLimits(person.orgId)).sessions;
  const { limit } = await sessions();
  const triage = () => [after(aLatch().opened, answer({ complexity: "trivial", reasoning: "One function." }))];
  const { project } = await aRun({ vendors: ["openai"], model: { triage } });
  while ((await person.api.listRuns(person.orgId)).runs.length < limit) await startRun(person, project);
  await expect.poll(sessions, AGENTS_AT_WORK).toMatchObject({ used: limit });
  const waiting = await startRun(person, project);

  await page.goto(waiting.path);
  await page.getByRole("link", { name: `limit of ${limit} sessions at once` }).click();
  await expect(group(page, "Sessions at once")).toContainText(`At the limit${limit} of ${limit}`);
  await expect(page.getByRole("row", { name: project.name })).toContainText("KB");
  await expectAccessible(page, "limits");

  await page.goto(waiting.path);
  await expect(page.getByText("The organisation is at its")).toBeVisible();
  await expectAccessible(page, "waiting-for-a-session");
  await person.api.cancelRun(waiting.id);
  await expect(page.getByText("It ended before it was verified.")).toBeVisible();
  await button(page, "Delete run").click();
  await expectAccessible(page, "delete-run");
  await button(page, "Delete the run").click();
  await expect(page).toHaveURL(`/projects/${project.id}`);
  expect((await person.api.listRuns(person.orgId)).runs).toHaveLength(limit);
});
