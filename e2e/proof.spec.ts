import { readFile } from "node:fs/promises";
import { answer } from "@/lib/scripted-model/steps";
import { criteria, MULTIPLIES, plan, task } from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { AGENTS_AT_WORK } from "./support/runs";
import { expect, test } from "./support/test";

const NOT_A_NUMBER = {
  text: "What should happen to an argument that is not a number?",
  why: "JavaScript turns strings into numbers silently, which can hide a caller's mistake.",
  blocking: true,
  options: ["Behave as add does", "Throw a TypeError"],
  consequences: ["The two functions stay alike.", "Mistakes show at once."],
  recommendation: "Behave as add does",
};
const EXPORT = {
  text: "How is it exported?",
  blocking: false,
  options: ["By name", "As the default"],
  recommendation: "By name",
};

const MODEL = {
  gather: () => [
    answer({
      open: ["`multiply(a, b)` lives in `src/multiply.js`."],
      hidden: ["The project has no index file, so none is added."],
      unknown: ["Whether very large products matter."],
      questions: [NOT_A_NUMBER, EXPORT],
    }),
  ],
  criteria: () => [
    criteria(MULTIPLIES, { criterion: { id: "C2", kind: "success", text: "It is written in the style of add." } }),
  ],
  planner: () => [plan(task("T1", { criteria: ["C1", "C2"] }))],
  verifier: () => [
    answer({ results: [{ id: "C2", verdict: "pass", finding: "src/multiply.js:1 is an arrow function, as add is." }] }),
  ],
};

test("a person shapes a run from its interview to its report", async ({ page, aRun, aMember }) => {
  const run = await aRun({ model: MODEL, request: { autonomy: "standard" } });
  const viewer = (await aMember("viewer", "Viewer")).page;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const listed = page.getByRole("list", { name: "Criteria", exact: true });
  const approval = page.getByRole("group", { name: "Approval" });

  async function expectAccessibleOnAPhoneToo(name) {
    const desktop = page.viewportSize();
    await expectAccessible(page, name);
    await page.setViewportSize({ width: 390, height: 844 });
    await expectAccessible(page, `${name}-phone`);
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    await page.setViewportSize(desktop);
  }

  await test.step("the interview is answered, and a viewer only reads it", async () => {
    await page.goto(run.path);
    const questions = page.getByRole("group", { name: "Questions" });
    const send = questions.getByRole("button", { name: "Send the answers" });
    await expect(send).toBeDisabled(AGENTS_AT_WORK);
    await expect(page.getByRole("list", { name: "We noticed" })).toContainText("no index file");
    await expect(button("Triage: Moderate")).toBeVisible();

    await viewer.goto(run.path);
    await expect(viewer.getByRole("heading", { name: NOT_A_NUMBER.text })).toBeVisible();
    await expect(viewer.getByRole("radio")).toHaveCount(0);
    await viewer.close();

    await questions.getByRole("radio", { name: "Throw a TypeError" }).check();
    await expectAccessibleOnAPhoneToo("interview");
    await send.click();
  });

  await test.step("a refused edit keeps its text, and a good one is put for approval again", async () => {
    await expect(approval).toBeVisible(AGENTS_AT_WORK);
    await expect(listed).toContainText("Failed before");
    await button("Edit the criteria").click();
    const text = page.getByLabel("Text of C2");
    await text.fill("It works well.");
    await button("Save the criteria").click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("C2 is vague");
    await expectAccessibleOnAPhoneToo("criteria-editor");
    await page.reload();
    await expect(text).toHaveValue("It works well.");

    await text.fill("It is one arrow function, like add.");
    await button("Save the criteria").click();
    await expect(listed).toContainText("It is one arrow function, like add.");
    await expect(approval).toBeVisible(AGENTS_AT_WORK);
  });

  await test.step("the plan is edited, the budget set, and both approved", async () => {
    await button("Edit the plan").click();
    const editor = page.getByRole("form", { name: "Edit the plan" });
    await editor.getByRole("button", { name: "Task T1" }).click();
    await editor.getByLabel("Title").fill("Write multiply");
    await expectAccessible(page, "plan-editor");
    await button("Save the plan").click();

    const cost = page.getByRole("group", { name: "Cost" });
    await expect(cost).toContainText(/\$[\d.]+ to \$[\d.]+/);
    await cost.getByLabel("Budget in dollars").fill("12");
    await button("Set the budget").click();
    const { tasks } = await run.until(({ budget }) => budget.usd === 12);
    expect(tasks.map(({ title }) => title)).toEqual(["Write multiply"]);
    await expectAccessibleOnAPhoneToo("approval");
    await approval.getByRole("button", { name: "Approve" }).click();
  });

  await test.step("the criterion without a command passes only on a person's word", async () => {
    await expect(listed).toContainText("A model’s opinion, not proof", AGENTS_AT_WORK);
    await expect(listed).toContainText("Only a person can confirm this");
    await page.getByRole("list", { name: "The project’s own checks" }).getByRole("button", { name: "Tests" }).click();
    await button("1 test passed").click();
    await expect(page.getByRole("list", { name: "Results" })).toContainText("adds two and three");
    await expectAccessible(page, "confirmation");
    await page.getByRole("group", { name: "Open checkpoint" }).getByRole("button", { name: "Approve" }).click();
    await expect(listed).toContainText("Confirmed by a person");
  });

  await test.step("the report is read and downloaded", async () => {
    await button("Read the report").click();
    await expect(page.getByRole("list", { name: "Criteria and their evidence" })).toContainText(
      "Confirmed by a person",
    );
    await expect(page.getByRole("list", { name: "Files changed" })).toContainText("src/multiply.js");
    await expectAccessibleOnAPhoneToo("report");

    async function downloaded(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
      return readFile(await file.path(), "utf8");
    }
    expect(await downloaded("Markdown")).toContain("It is one arrow function");
    expect(JSON.parse(await downloaded("JSON")).verified).toBe(true);
    expect(await downloaded("Archive")).toContain("multiply.mjs");
  });

  await test.step("the interview can still be read", async () => {
    await page.getByRole("tab", { name: "Interview" }).click();
    await expect(page.getByRole("list", { name: "Answered questions" })).toContainText("Throw a TypeError");
    await expectAccessible(page, "interview-ended");
  });
});
