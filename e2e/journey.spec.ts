import { after, create, narrating, read, write } from "@/lib/scripted-model/steps";
import {
  aLatch,
  criteria,
  DIVIDE,
  DIVIDES,
  done,
  MULTIPLIES,
  MULTIPLY,
  plan,
  PROJECT,
  task,
} from "@/test/runs/harness/fixture";
import { expectAccessible } from "./support/accessibility";
import { clonedFiles } from "./support/git";
import { AGENTS_AT_WORK } from "./support/runs";
import { button, group, openTab, submitSignUp } from "./support/screens";
import { expect, test } from "./support/test";

const BRIEF = "A small arithmetic library that can add, multiply and divide.";
const TASK = task("T1", { title: "Write the arithmetic library", complexity: "complex", criteria: ["C1", "C2"] });
const WRONG_MULTIPLY = "export const multiply = (a, b) => a + b;\n";

/** Its first attempt claims success for a wrong `multiply`. It waits for `begin`, and later for `finish`. */
const overconfidentModel = (begin, finish) => ({
  criteria: () => [criteria(MULTIPLIES, DIVIDES)],
  planner: () => [plan(TASK)],
  executor: ({ nth }) =>
    nth === 0
      ? [
          narrating("I will set the project up first.", write({ ...PROJECT, ...DIVIDE })),
          after(begin.opened, narrating("Multiplication comes next.", create("src/multiply.js", WRONG_MULTIPLY))),
          after(finish.opened, done("Everything works.")),
        ]
      : [read("src/multiply.js"), write(MULTIPLY), done("It added, and now it multiplies.")],
});

test("a newcomer describes a project, watches it being built and proven, merges it and clones it", async ({
  page,
  aModel,
}) => {
  const [begin, finish] = [aLatch(), aLatch()];
  const model = await aModel(overconfidentModel(begin, finish));
  const dialog = page.getByRole("dialog");
  const result = group(page, "Result");
  const proofOf = ({ criterion }) =>
    page.getByRole("list", { name: "Criteria" }).getByRole("listitem").filter({ hasText: criterion.text });

  await test.step("sign up", async () => {
    await page.goto("/");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Built by agents. Proven by checks.");
    await expectAccessible(page, "landing");

    await page.getByRole("link", { name: "Sign up" }).click();
    await expect(button(page, "Sign up")).toBeEnabled();
    await expectAccessible(page, "sign-up");
    await submitSignUp(page);
    await expect(page.getByText("No provider yet")).toBeVisible();
    await expectAccessible(page, "new-project");
  });

  await test.step("add a provider key", async () => {
    await page.getByRole("link", { name: "Providers and models" }).click();
    await button(group(page, "Anthropic"), "Add a key").click();
    await dialog.getByLabel("Anthropic API key").fill(model.key);
    await button(dialog, "Use a custom address").click();
    await dialog.getByLabel("Base URL").fill(model.url);
    await expectAccessible(page, "provider-key");
    await button(dialog, "Save key").click();

    await expect(group(page, "Anthropic")).toContainText(`sent to ${model.url}`);
    await expect(page.getByRole("main")).not.toContainText(model.key);
    const models = page.getByRole("main").getByRole("listitem");
    await expect(models).toHaveCount(9);
    await expect(models.filter({ hasNotText: /\$[\d.]+ in, \$[\d.]+ out/ })).toHaveText([
      /gpt-6\.3-astra.*Price not known/,
    ]);
    await expectAccessible(page, "providers");
  });

  await test.step("type a brief, and approve the criteria and the plan", async () => {
    await page.getByRole("link", { name: "New project" }).first().click();
    await page.getByLabel("What do you want built?").fill(BRIEF);
    await button(page, "Start run").click();

    await expect(group(page, "Approval")).toContainText("Approve the criteria and the plan?", AGENTS_AT_WORK);
    for (const entry of [MULTIPLIES, DIVIDES]) await expect(proofOf(entry)).toContainText("Failed before");
    await expect(page.getByRole("tabpanel")).toContainText(TASK.title);
    expect(model.sessions("executor")).toEqual([]);
    await expectAccessible(page, "approval");
    await button(group(page, "Approval"), "Approve").click();
  });

  await test.step("watch the executor work", async () => {
    await openTab(page, "Activity");
    const lane = group(page, "Execute, T1");
    await expect(lane).toContainText("I will set the project up first.", AGENTS_AT_WORK);
    await expect(lane).not.toContainText("Multiplication comes next.");
    begin.open();
    await expect(lane).toContainText(/Multiplication comes next\..*src\/multiply\.js/);
    await expectAccessible(page, "activity");
    finish.open();
  });

  await test.step("see the checks catch the first attempt", async () => {
    const failure = button(page.getByRole("log"), "Attempt 1 of T1 failed");
    await failure.click(AGENTS_AT_WORK);
    await expect(dialog).toContainText("9 !== 18");
    await expectAccessible(page, "failed-attempt");
    await page.keyboard.press("Escape");
  });

  await test.step("see each criterion proven, with its evidence", async () => {
    await openTab(page, "Proof");
    await expect(result.getByRole("heading")).toContainText("Verified at", AGENTS_AT_WORK);
    const [commit] = /[0-9a-f]{7}/.exec(await result.getByRole("heading").innerText());

    for (const entry of [MULTIPLIES, DIVIDES]) {
      const row = proofOf(entry);
      await expect(row).toContainText(new RegExp(`Proven.*Failed before, passes at ${commit}`));
      await row.getByRole("button").first().click();
      await expect(row).toContainText(`$ ${entry.criterion.command}`);
      await expect(row).toContainText(/Exit code\s*0/);
    }
    await proofOf(MULTIPLIES).getByRole("radio", { name: "Stopped T1" }).click();
    await expect(proofOf(MULTIPLIES)).toContainText("9 !== 18");
    await expectAccessible(page, "proof");
  });

  await test.step("read the changes and the history", async () => {
    await openTab(page, "Changes");
    await expect(page.getByRole("tabpanel")).toContainText(MULTIPLY["src/multiply.js"].trim());
    await expectAccessible(page, "changes");

    await openTab(page, "History");
    const attempts = page.getByRole("tabpanel").getByRole("button", { name: /Execute, T1/, expanded: false });
    await expect(attempts).toHaveText([/Decided by a rule/, /Decided by the lead/]);
    await expectAccessible(page, "history");
  });

  await test.step("merge, make a token and clone", async () => {
    await openTab(page, "Proof");
    await button(result, "Review and merge").click();
    await expect(page.getByRole("region", { name: "Changes" })).toContainText("multiply.js");
    await expectAccessible(page, "merge-review");
    await button(page, "Approve the merge").click();
    await expect(page.getByText("Merged into main")).toBeVisible(AGENTS_AT_WORK);
    await button(page, "Back to the run").click();
    await openTab(page, "Proof");
    const cloneUrl = (await result.getByText(/^git clone http/).innerText()).replace("git clone ", "");
    await expectAccessible(page, "merged");

    await result.getByRole("link", { name: "personal token" }).click();
    await button(page, "New token").click();
    await dialog.getByLabel("Token name").fill("Laptop");
    await button(dialog, "Make token").click();
    const token = await dialog.locator("pre").innerText();
    await expectAccessible(page, "token");
    await button(dialog, "Done").click();

    expect(await clonedFiles(cloneUrl, token)).toEqual({ ...PROJECT, ...MULTIPLY, ...DIVIDE });
  });

  await test.step("find the run again from home and from its project", async () => {
    await page.getByRole("link", { name: "Home", exact: true }).click();
    await expect(page.getByRole("main")).toContainText("Verified");
    await expectAccessible(page, "home");

    await page
      .getByRole("navigation", { name: "Organisation" })
      .getByRole("link", { name: /arithmetic/i })
      .click();
    await expect(page.getByRole("main")).toContainText(/Starts from.*Verified/);
    await expectAccessible(page, "project");
  });
});
