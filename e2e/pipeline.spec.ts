import { after, write } from "@/lib/scripted-model/steps";
import { aLatch, BRIEF, MULTIPLY, plan, task } from "@/test/runs/harness/fixture";
import { byInstance, ends } from "@/test/runs/harness/pipeline";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK, aProject } from "./support/runs";
import { button, group, openTab } from "./support/screens";
import { expect, test } from "./support/test";

const definition = (dependency) => `name: pair
roles:
  - id: build
    prompt: Build your files.
    instances: 2
    shard: files
    changes_files: true
  - id: review
    prompt: Review the change.
    depends_on: [${dependency}]
`;

test("a pipeline is written in the settings, and its roles are followed on the run's board", async ({
  page,
  person,
  aModel,
}) => {
  const built = aLatch();
  const model = await aModel({
    planner: () => [plan(task("T1", { title: "Add multiply", expected_files: ["GUIDE.md", "src/multiply.js"] }))],
    pipeline: byInstance({
      "build 1": () => [write({ "GUIDE.md": "Call multiply.\n" }), ends("Wrote the guide.")],
      "build 2": () => [write(MULTIPLY), after(built.opened, ends("## Changes\nIt is an arrow function."))],
      review: () => [ends("Nothing to mend.")],
    }),
  });
  await person.api.setProvider(person.orgId, "openai", { apiKey: model.key, baseUrl: model.url });
  const project = await aProject(person);

  await test.step("the editor draws the graph, and names the line of a mistake", async () => {
    await page.goto(`/projects/${project.id}/settings`);
    const source = page.getByLabel("Definition, in YAML or JSON");
    const drawn = page.getByRole("list", { name: "Roles" }).getByRole("listitem");
    await expect(drawn).toHaveCount(6);
    await group(page, "The graph").scrollIntoViewIfNeeded();
    await expectAccessible(page, "pipeline-editor");

    await source.fill(definition("biuld"));
    await expect(page.getByRole("button", { name: /Line 10: .*no role "biuld"/ })).toBeVisible();
    await expect(button(page, "Save pipeline")).toBeDisabled();
    await expectAccessible(page, "pipeline-editor-mistake");

    await source.fill(definition("build"));
    await expect(drawn).toHaveText([/build.*× 2/, /review.*After build/]);
    await button(page, "Save as pair").click();
    await button(page, "Make default").click();
    await expect(button(page, "Make default")).toBeHidden();
  });

  await test.step("the form offers the project's pipelines, and to ask before each apply", async () => {
    await page.goto(`/projects/${project.id}`);
    await page.getByLabel("New brief").fill(BRIEF);
    await button(page, "Options").click();
    await page.getByRole("radio", { name: /^Full/ }).check();
    await page.getByRole("radio", { name: /^Pipeline/ }).check();
    await page.getByRole("combobox", { name: "Pipeline" }).selectOption("pair");
    await page.getByLabel("Applying a role’s changes").selectOption("ask");
    await expectAccessible(page, "pipeline-options");
    await button(page, "Start run").click();
  });

  const column = (name) => group(page, "Task board").getByRole("list", { name });

  await test.step("cards cross the board without a reload", async () => {
    await openTab(page, "Pipeline");
    await expect(column("Ended")).toContainText("build 1", AGENTS_AT_WORK);
    await expect(column("Claimed")).toContainText("src/multiply.js");
    await expect(column("Waiting")).toContainText("After build");
    await expect(page.getByRole("log", { name: "Coordination log" })).toContainText("build 1 claimed GUIDE.md.");
    await expectAccessible(page, "pipeline-board");

    built.open();
    await button(page, "Approve").click(AGENTS_AT_WORK);
    await expect(page.getByRole("status").filter({ hasText: "Verified" })).toBeVisible(AGENTS_AT_WORK);
    await expect(column("Ended").getByRole("listitem")).toHaveCount(3);
  });

  await test.step("a role's output, diff and prompt are read and downloaded", async () => {
    await page.getByRole("button", { name: /^build 2/ }).click();
    const details = page.getByRole("region", { name: "build 2" });
    await expect(details).toContainText("It is an arrow function.");
    await details.getByRole("radio", { name: "Prompt" }).click();
    await expect(details).toContainText("Build your files.");
    await details.getByRole("radio", { name: "Diff" }).click();
    await expect(details).toContainText("a * b");
    await expectAccessible(page, "pipeline-role");

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download all").click()]);
    expect([download.suggestedFilename(), await download.failure()]).toEqual(["pair-T1-attempt-1.tar.gz", null]);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 390, height: 844 });
    await group(page, "Task board").scrollIntoViewIfNeeded();
    await expectAccessible(page, "pipeline-board-phone");
  });
});
